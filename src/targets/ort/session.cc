#include "targets/ort/session.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "dialects/onnx/tensor_proto.h"
#include "graph/input_values.h"
#include "targets/ort/discovery.h"

namespace rwfuzz::ort {
namespace {

// Far more than 20 times the usual: the first use of some kernels takes tens of milliseconds.
constexpr double kWatchdogSeconds = 0.25;
constexpr double kWatchdogSecondsPerByte = 2e-5;
// A session frees thousands of small blocks that the next one asks for again.
constexpr char kAllocatorTuning[] =
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=4096:glibc.malloc.trim_threshold=67108864";

// The position after the bracket that closes the one at `open`.
size_t AfterBrackets(absl::string_view text, size_t open, char closer) {
  int depth = 0;
  for (size_t at = open; at < text.size(); ++at) {
    if (text[at] == text[open]) ++depth;
    if (text[at] == closer && --depth == 0) return at + 1;
  }
  return text.size();
}

// An exception reads "/folder/file.cc:12 type function(parameters) const [with T = t] what failed".
absl::string_view SkipSignature(absl::string_view text) {
  const size_t open = text.find('(');
  if (open >= text.find(". ") || !absl::StrContains(text.substr(0, open), "::")) return text;
  text.remove_prefix(AfterBrackets(text, open, ')'));
  absl::ConsumePrefix(&text, " const");
  if (absl::StartsWith(text, " [with ")) text.remove_prefix(AfterBrackets(text, 1, ']'));
  return absl::StripPrefix(text, " ");
}

std::string WithoutSignatures(absl::string_view rest) {
  std::vector<absl::string_view> words;
  while (!rest.empty()) {
    const absl::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    const bool is_place = absl::StrContains(word, ".cc:") || absl::StrContains(word, ".h:");
    words.push_back(is_place ? word.substr(word.rfind('/') + 1) : word);
    if (is_place) rest = SkipSignature(rest);
  }
  return absl::StrJoin(words, " ");
}

}  // namespace

absl::StatusOr<Sessions> Sessions::Open(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path program, FindWorker(options));
  RWFUZZ_ASSIGN_OR_RETURN(const Path library, FindLibrary(options));
  RWFUZZ_ASSIGN_OR_RETURN(auto worker,
                          Worker::Start({program.string(), library.string()}, {kAllocatorTuning}));
  return Sessions(std::move(worker), options.timeout_seconds);
}

absl::StatusOr<SessionResult> Sessions::Run(const Workload& workload, const Settings& settings) {
  Request request = {workload.model, settings.optimize, absl::StrJoin(settings.disabled, ";"),
                     settings.wants_optimized_model};
  size_t bytes = workload.model.size();
  for (const NamedTensors& inputs : workload.input_sets) {
    std::vector<RawTensor>& raw = request.input_sets.emplace_back();
    for (const auto& [name, tensor] : inputs) {
      raw.push_back({name,
                     onnx_dialect::CodeOf(tensor->dtype()),
                     {tensor->shape().begin(), tensor->shape().end()},
                     tensor->ToBytes()});
      bytes += raw.back().bytes.size();
    }
  }
  double seconds = timeout_seconds_;
  if (workload.effort != Effort::kConfirm) {
    seconds =
        std::min(seconds, kWatchdogSeconds + kWatchdogSecondsPerByte * static_cast<double>(bytes));
  }
  RWFUZZ_ASSIGN_OR_RETURN(auto answer, worker_->Call(Encode(std::move(request)), seconds));
  if (const auto* death = std::get_if<Death>(&answer))
    return SessionResult{.death = JudgeDeath(*death)};
  return SessionResult{DecodeReply(std::get<Message>(std::move(answer)))};
}

NamedTensors OutputsOf(const RunResult& run) {
  NamedTensors outputs;
  for (const RawTensor& raw : run.outputs) {
    Type type = {onnx_dialect::DTypeFromCode(raw.type), Shape(raw.shape.begin(), raw.shape.end())};
    const bool usable = type.known() && CheckShape(type.shape).ok() &&
                        ElementCount(type.shape) <= kMaxInputElements &&
                        ElementCount(type.shape) * ByteWidth(type.dtype) == std::ssize(raw.bytes);
    outputs[raw.name] = usable ? Share(Tensor::FromBytes(std::move(type), raw.bytes)) : nullptr;
  }
  return outputs;
}

Verdict Rejection(absl::string_view message) {
  const std::string tidy = WithoutSignatures(OneLine(message, 4000));
  Verdict verdict = Fault(FaultKind::kRejected, tidy);
  // A failed run names the node that met the damage, which may be any.
  constexpr absl::string_view kCause = "Status Message: ";
  if (const size_t at = tidy.find(kCause.data()); at != std::string::npos) {
    verdict.symptom = NormalizeMessage(tidy.substr(at + kCause.size()));
  }
  return verdict;
}

}  // namespace rwfuzz::ort
