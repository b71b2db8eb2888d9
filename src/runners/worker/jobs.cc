#include "runners/worker/jobs.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "graph/input_values.h"

namespace rwfuzz {
namespace {

Message EncodeTensor(const std::string& name, const Tensor& tensor) {
  Message message;
  message.Add("name", name).Add("type", NumpyName(tensor.dtype()));
  for (const int64_t size : tensor.shape()) message.Add("size", absl::StrCat(size));
  message.Add("bytes", tensor.ToBytes());
  return message;
}

void DecodeOutput(const Message& message, const std::string& name, Evaluated& evaluated) {
  const std::string type_name = message.Get("type");
  const auto* dtype = std::ranges::find(kAllDTypes, type_name, NumpyName);
  Type type = {dtype == std::end(kAllDTypes) ? DType::kUnknown : *dtype};
  for (const std::string& size : message.Each("size")) {
    if (!absl::SimpleAtoi(size, &type.shape.emplace_back())) type.dtype = DType::kUnknown;
  }
  const std::string bytes = message.Get("bytes");
  if (type.known() && CheckShape(type.shape).ok() &&
      ElementCount(type.shape) <= kMaxInputElements &&
      ElementCount(type.shape) * ByteWidth(type.dtype) == std::ssize(bytes)) {
    evaluated.outputs[name] = Share(Tensor::FromBytes(std::move(type), bytes));
  } else {
    evaluated.unreadable[name] = type.known() ? ToString(type) : type_name;
  }
}

// Hands each job its share of the tensors.
void DecodeOutputs(const Message& message, absl::Span<const Job* const> jobs,
                   const FailureReaders& readers, absl::Span<Outcome> outcomes) {
  const std::vector<Message> tensors = message.Inner("tensor");
  size_t next = 0;
  for (size_t i = 0; i < jobs.size(); ++i) {
    Evaluated& evaluated = outcomes[i].evaluations.emplace_back();
    if (message.Has("error")) evaluated.refusal = readers.error(message.Get("error"));
    const Graph& graph = *jobs[i]->graph;
    for (const ValueId id : graph.outputs) {
      if (next < tensors.size()) DecodeOutput(tensors[next++], graph[id].name, evaluated);
    }
  }
}

}  // namespace

std::string NumpyName(DType dtype) {
  if (dtype == DType::kBool) return "bool";
  if (dtype == DType::kBF16) return "bfloat16";
  const char* kind = IsSigned(dtype) ? "int" : "uint";
  return absl::StrCat(IsFloat(dtype) ? "float" : kind, 8 * ByteWidth(dtype));
}

Message RequestFor(absl::string_view program, absl::Span<const Job* const> jobs,
                   const Settings& settings) {
  Message request;
  request.Add("program", {program.data(), program.size()})
      .AddEach("disabled", settings.disabled)
      .AddFlag("wants_program", settings.wants_program);
  if (!settings.optimize) request.Add("option", "plain");
  if (jobs[0]->input_sets.empty()) return request;
  for (const Job* job : jobs) {
    for (const ValueId id : job->graph->outputs) request.Add("output", (*job->graph)[id].name);
  }
  for (size_t set = 0; set < jobs[0]->input_sets.size(); ++set) {
    Message inputs;
    for (size_t i = 0; i < jobs.size(); ++i) {
      const NamedTensors& values = jobs[i]->input_sets[set];
      for (const ValueId id : jobs[i]->graph->inputs) {
        const auto value = values.find((*jobs[i]->graph)[id].name);
        if (value == values.end()) continue;
        const std::string prefix = i == 0 ? "" : absl::StrCat(i, " ");
        inputs.Add("tensor", EncodeTensor(prefix + value->first, *value->second));
      }
    }
    request.Add("inputs", inputs);
  }
  return request;
}

std::vector<Outcome> OutcomesOf(const Worker::Answer& answer, absl::Span<const Job* const> jobs,
                                const FailureReaders& readers) {
  if (!answer.reply) return {jobs.size(), {.failure = readers.death(answer.end)}};
  const Message& reply = *answer.reply;
  Outcome common = {.lacks_kernel = reply.Has("lacks_kernel"),
                    .acted = reply.Each("acted"),
                    .features = Unpack<uint32_t>(reply.Get("features")),
                    .seconds = reply.Number("seconds") / static_cast<double>(jobs.size())};
  if (reply.Has("error")) common.failure = readers.error(reply.Get("error"));
  std::vector<Outcome> outcomes(jobs.size() - 1, common);
  // The first has the program of all.
  common.rewrite = {reply.Get("refusal"),   reply.Get("rewritten"), reply.Get("repeated"),
                    reply.Get("reapplied"), reply.Get("violation"), reply.Has("refused_rightly")};
  outcomes.insert(outcomes.begin(), std::move(common));
  for (const Message& outputs : reply.Inner("outputs"))
    DecodeOutputs(outputs, jobs, readers, absl::MakeSpan(outcomes));
  return outcomes;
}

absl::StatusOr<Outcome> RunInWorker(Worker& worker, const Job& job, const Settings& settings,
                                    const FailureReaders& readers) {
  RWFUZZ_ASSIGN_OR_RETURN(const Worker::Answer answer,
                          worker.Call(RequestFor(job.program, {&job}, settings), settings));
  return std::move(OutcomesOf(answer, {&job}, readers).front());
}

}  // namespace rwfuzz
