#include "campaign/repro_script.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/json.h"
#include "runners/worker/jobs.h"
#include "tensor/strings.h"

namespace rwfuzz {
namespace {

// Whether a stray read crashes depends on the heap, which each new compilation finds in another
// state.
constexpr int kUnsteadyAttempts = 100;
constexpr int kBase64Columns = 88;

// Its dtype, shape and values, and for an expected one the tolerance of each value.
Json DescribeForScript(const Tensor& tensor, bool with_tolerance) {
  // An expected value is a double, which its own type would round.
  const DType printed = with_tolerance && IsFloat(tensor.dtype()) ? DType::kF64 : tensor.dtype();
  const auto list = [&](auto print) {
    return absl::StrJoin(tensor, ", ",
                         [&](std::string* out, const Element& element) { *out += print(element); });
  };
  Json json = {{"dtype", NumpyName(tensor.type())},
               {"shape", std::vector(tensor.shape().begin(), tensor.shape().end())}};
  if (tensor.type().container()) {
    json["items"] = Json::array();
    for (const SharedTensor& item : tensor.items())
      json["items"].push_back(DescribeForScript(*item, with_tolerance));
    return json;
  }
  if (tensor.dtype() == DType::kString) {
    json["values"] = Json::array();
    for (const Element& element : tensor) json["values"].push_back(std::string(TextOf(element)));
    return json;
  }
  json["values"] = list([&](const Element& element) { return ToString(printed, element); });
  if (with_tolerance) {
    json["tolerance"] =
        list([](const Element& element) { return absl::StrFormat("%.6g", element.error); });
  }
  return json;
}

Json DescribeProgram(const Dialect& dialect, const std::string& program) {
  using Lines = std::vector<std::string>;
  if (program.empty()) return Json::object();
  if (dialect.extension() == dialect.text_extension())
    return {{"text", Lines(absl::StrSplit(program, '\n'))}};
  return {{"model",
           Lines(absl::StrSplit(absl::Base64Escape(program), absl::ByLength(kBase64Columns)))}};
}

}  // namespace

// With no true, false or null in it, JSON is a Python literal, and names stay text.
std::string ReproScript(const Description& description, const Case& subject, const Verdict& fault) {
  const Graph& graph = *subject.job.graph;
  const Configuration& configuration = description.configuration;
  const bool is_rewriter = description.gives == Gives::kProgram;
  const bool may_miss = fault.kind == FaultKind::kCrash || fault.repeats.unsteady();
  Json data = {{"version", description.version},
               {"fault", fault.detail},
               {"culprit", fault.culprit},
               {"attempts", may_miss ? kUnsteadyAttempts : 1},
               {"arguments", description.script_arguments},
               {"options", description.script_options},
               {"disabled", is_rewriter ? description.script_disabled : configuration.ignored},
               {"settings", configuration.options},
               {"inputs", Json::object()},
               {"outputs", Json::object()}};
  if (!configuration.level.empty()) data["options"].push_back(configuration.level);
  data.update(DescribeProgram(*description.dialect, *subject.job.program));
  if (is_rewriter) data["wrong_output"] = DescribeProgram(*description.dialect, fault.rewritten);
  if (!subject.expected.empty()) {
    const NamedTensors& inputs = subject.job.input_sets[0];
    for (const ValueId id : graph.inputs) {
      if (const auto input = inputs.find(graph[id].name); input != inputs.end())
        data["inputs"][input->first] = DescribeForScript(*input->second, false);
    }
    for (const ValueId id : graph.outputs) {
      const SharedTensor& wanted = subject.expected[0].at(graph[id].name);
      data["outputs"][graph[id].name] = wanted ? DescribeForScript(*wanted, true) : Json::object();
    }
  }
  return absl::StrReplaceAll(description.script, {{"CASE: dict[str, Any] = {}\n",
                                                   "CASE: dict[str, Any] = " + Dump(data, 4)}});
}

}  // namespace rwfuzz
