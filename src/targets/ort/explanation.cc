#include "targets/ort/explanation.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/embedded_file.h"
#include "base/json.h"

namespace rwfuzz {

// Generated from repro.py.
absl::Span<const EmbeddedFile> OrtReproTemplate();

namespace ort {
namespace {

// Whether a stray read crashes depends on the heap, which each new session finds in another state.
constexpr int kCrashAttempts = 100;

std::string NumpyName(DType dtype) {
  if (dtype == DType::kBool) return "bool";
  if (dtype == DType::kBF16) return "bfloat16";
  return absl::StrCat(IsFloat(dtype)    ? "float"
                      : IsSigned(dtype) ? "int"
                                        : "uint",
                      8 * ByteWidth(dtype));
}

Json Describe(const Tensor& tensor, bool with_tolerance) {
  // An expected value is a double, which its own type would round.
  const DType printed = with_tolerance && IsFloat(tensor.dtype()) ? DType::kF64 : tensor.dtype();
  const auto list = [&](auto print) {
    return absl::StrJoin(tensor, ", ",
                         [&](std::string* out, const Element& element) { *out += print(element); });
  };
  Json json = {
      {"dtype", NumpyName(tensor.dtype())},
      {"shape", std::vector(tensor.shape().begin(), tensor.shape().end())},
      {"values", list([&](const Element& element) { return ToString(printed, element); })}};
  if (with_tolerance) {
    json["tolerance"] =
        list([](const Element& element) { return absl::StrFormat("%.6g", element.error); });
  }
  return json;
}

}  // namespace

std::string ReproScript(const Expectation& expectation, const Verdict& fault,
                        const std::string& version) {
  const std::vector<std::string> model =
      absl::StrSplit(absl::Base64Escape(expectation.workload.model), absl::ByLength(88));
  // With no true, false or null in it, JSON is a Python literal, and names stay text.
  Json data = {{"version", version},
               {"fault", fault.detail},
               {"attempts", fault.kind == FaultKind::kCrash ? kCrashAttempts : 1},
               {"inputs", Json::object()},
               {"outputs", Json::object()},
               {"model", model}};
  if (!expectation.outputs.empty()) {
    for (const auto& [name, tensor] : expectation.workload.input_sets[0])
      data["inputs"][name] = Describe(*tensor, false);
    for (const auto& [name, tensor] : expectation.outputs[0]) {
      data["outputs"][name] = tensor ? Describe(*tensor, true) : Json::object();
    }
  }
  return absl::StrReplaceAll(
      OrtReproTemplate()[0].contents,
      {{"CASE: dict[str, Any] = {}\n", absl::StrCat("CASE: dict[str, Any] = ", Dump(data, 4))}});
}

}  // namespace ort
}  // namespace rwfuzz
