#include "targets/ort/session.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "dialects/onnx/tensor_proto.h"
#include "graph/input_values.h"
#include "targets/ort/discovery.h"

namespace rwfuzz::ort {
namespace {

// Far more than 20 times the usual: the first use of some kernels takes tens of milliseconds.
constexpr double kWatchdogSeconds = 0.25;
constexpr double kWatchdogSecondsPerByte = 2e-5;

}  // namespace

absl::StatusOr<Sessions> Sessions::Open(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path program, FindWorker(options));
  RWFUZZ_ASSIGN_OR_RETURN(const Path library, FindLibrary(options));
  RWFUZZ_ASSIGN_OR_RETURN(auto worker, Worker::Start({program.string(), library.string()}));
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

std::string Tidy(absl::string_view message) {
  std::vector<absl::string_view> words;
  const std::string line = OneLine(message, 4000);
  bool in_signature = false;
  int open_parentheses = 0;
  for (absl::string_view word : absl::StrSplit(line, ' ')) {
    // An exception reads "/folder/file.cc:12 type function(parameters) what failed".
    if (in_signature) {
      open_parentheses +=
          static_cast<int>(std::ranges::count(word, '(') - std::ranges::count(word, ')'));
      in_signature = open_parentheses > 0 || !absl::StrContains(word, ')');
      continue;
    }
    if (word == "const" && !words.empty() && absl::StrContains(words.back(), ':')) continue;
    if (absl::StrContains(word, '/') &&
        (absl::StrContains(word, ".cc:") || absl::StrContains(word, ".h:"))) {
      word = word.substr(word.rfind('/') + 1);
      const absl::string_view rest(word.end(), line.data() + line.size() - word.end());
      in_signature = rest.find('(') < rest.find(". ") &&
                     absl::StrContains(rest.substr(0, rest.find('(')), "::");
    }
    words.push_back(word);
  }
  return absl::StrJoin(words, " ");
}

}  // namespace rwfuzz::ort
