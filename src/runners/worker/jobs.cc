#include "runners/worker/jobs.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "base/status.h"
#include "tensor/strings.h"

namespace rwfuzz {
namespace {

constexpr char kSequence[] = "sequence";
constexpr char kNothing[] = "nothing";

Message EncodeValue(const Tensor& value) {
  Message message;
  message.Add("type", NumpyName(value.type()));
  for (const SharedTensor& item : value.items()) message.Add("item", EncodeValue(*item));
  if (value.type().container()) return message;
  for (const int64_t size : value.shape()) message.Add("size", absl::StrCat(size));
  if (value.dtype() != DType::kString) return message.Add("bytes", value.ToBytes());
  for (const Element& element : value) message.Add("text", std::string(TextOf(element)));
  return message;
}

// The error says what it is instead.
absl::StatusOr<SharedTensor> DecodeValue(const Message& message) {
  const std::string type_name = message.Get("type");
  if (type_name == kNothing) return Share(Tensor::Nothing());
  if (type_name == kSequence) {
    std::vector<SharedTensor> items;
    for (const Message& item : message.Inner("item")) {
      RWFUZZ_ASSIGN_OR_RETURN(items.emplace_back(), DecodeValue(item));
      if (items.back()->type().container() || items.back()->dtype() != items.front()->dtype())
        return Invalid("a mixed list");
    }
    return Share(Tensor::Sequence(DType::kUnknown, std::move(items)));
  }
  const auto* dtype =
      std::ranges::find(kAllDTypes, type_name, [](DType known) { return NumpyName({known}); });
  Type type = {dtype == std::end(kAllDTypes) ? DType::kUnknown : *dtype};
  for (const std::string& size : message.Each("size")) {
    if (!absl::SimpleAtoi(size, &type.shape.emplace_back())) type.dtype = DType::kUnknown;
  }
  if (!type.known() || !CheckShape(type.shape).ok()) return Invalid(type_name);
  const int64_t count = ElementCount(type.shape);
  const std::vector<std::string> texts = message.Each("text");
  const std::string bytes = message.Get("bytes");
  if (type.dtype == DType::kString && std::ssize(texts) == count)
    return Share(Tensor::Tabulated(type, [&](int64_t i) { return TextElement(texts[i]); }));
  if (type.dtype == DType::kString || count * ByteWidth(type.dtype) != std::ssize(bytes))
    return Invalid(ToString(type));
  return Share(Tensor::FromBytes(std::move(type), bytes));
}

void DecodeOutput(const Message& message, const std::string& name, Evaluated& evaluated) {
  absl::StatusOr<SharedTensor> value = DecodeValue(message);
  if (value.ok()) {
    evaluated.outputs[name] = *std::move(value);
  } else {
    evaluated.unreadable[name] = std::string(value.status().message());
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

std::string NumpyName(const Type& type) {
  if (type.container()) return type.sequence ? kSequence : kNothing;
  constexpr std::pair<DType, const char*> kIrregular[] = {{DType::kBool, "bool"},
                                                          {DType::kBF16, "bfloat16"},
                                                          {DType::kString, "object"},
                                                          {DType::kF4E2M1, "float4_e2m1fn"},
                                                          {DType::kF8E4M3FN, "float8_e4m3fn"},
                                                          {DType::kF8E4M3FNUZ, "float8_e4m3fnuz"},
                                                          {DType::kF8E5M2, "float8_e5m2"},
                                                          {DType::kF8E5M2FNUZ, "float8_e5m2fnuz"},
                                                          {DType::kF8E8M0, "float8_e8m0fnu"}};
  for (const auto& [dtype, name] : kIrregular) {
    if (dtype == type.dtype) return name;
  }
  const char* kind = IsSigned(type.dtype) ? "int" : "uint";
  return absl::StrCat(IsFloat(type.dtype) ? "float" : kind, BitWidth(type.dtype));
}

Message RequestFor(absl::string_view program, absl::Span<const Job* const> jobs,
                   const Settings& settings, const Configuration& configuration) {
  Message request;
  request.Lend("program", {program.data(), program.size()})
      .AddEach("disabled", settings.disabled)
      .AddEach("disabled", configuration.ignored)
      .AddEach("setting", configuration.options)
      .AddFlag("wants_program", settings.wants_program)
      .AddFlag("wants_stack", settings.fresh && settings.verbose);
  if (!configuration.level.empty()) request.Add("level", configuration.level);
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
        inputs.Add("tensor", EncodeValue(*value->second).Add("name", prefix + value->first));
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
                    .features = Unpack<uint32_t>(reply.View("features")),
                    .seconds = reply.Number("seconds") / static_cast<double>(jobs.size())};
  if (reply.Has("error")) common.failure = readers.error(reply.Get("error"));
  std::vector<Outcome> outcomes(jobs.size() - 1, common);
  // The first has the program of all.
  common.rewrite = {reply.Get("refusal"),   reply.Get("rewritten"), reply.Get("repeated"),
                    reply.Get("reapplied"), reply.Get("violation"), reply.Get("must_refuse")};
  outcomes.insert(outcomes.begin(), std::move(common));
  for (const Message& outputs : reply.Inner("outputs"))
    DecodeOutputs(outputs, jobs, readers, absl::MakeSpan(outcomes));
  return outcomes;
}

absl::StatusOr<Outcome> RunInWorker(Worker& worker, const Job& job, const Settings& settings,
                                    const FailureReaders& readers) {
  RWFUZZ_ASSIGN_OR_RETURN(const Worker::Answer answer,
                          worker.Call(RequestFor(*job.program, {&job}, settings), settings));
  return std::move(OutcomesOf(answer, {&job}, readers).front());
}

}  // namespace rwfuzz
