#include "targets/ort/explanation.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_split.h"
#include "base/embedded_file.h"
#include "targets/python.h"

namespace rwfuzz {

// Generated from repro.py.
absl::Span<const EmbeddedFile> OrtReproTemplate();

namespace ort {
namespace {

// Whether a stray read crashes depends on the heap, which each new session finds in another state.
constexpr int kCrashAttempts = 100;

}  // namespace

std::string ReproScript(const Expectation& expectation, const Verdict& fault,
                        const std::string& version) {
  const std::vector<std::string> model =
      absl::StrSplit(absl::Base64Escape(expectation.workload.model), absl::ByLength(88));
  Json data = {{"version", version},
               {"fault", fault.detail},
               {"attempts", fault.kind == FaultKind::kCrash ? kCrashAttempts : 1},
               {"inputs", Json::object()},
               {"outputs", Json::object()},
               {"model", model}};
  if (!expectation.outputs.empty()) {
    for (const auto& [name, tensor] : expectation.workload.input_sets[0])
      data["inputs"][name] = DescribeForScript(*tensor, false);
    for (const auto& [name, tensor] : expectation.outputs[0]) {
      data["outputs"][name] = tensor ? DescribeForScript(*tensor, true) : Json::object();
    }
  }
  return WithCase(Script(OrtReproTemplate(), "repro.py"), data);
}

}  // namespace ort
}  // namespace rwfuzz
