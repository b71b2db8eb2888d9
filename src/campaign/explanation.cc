#include "campaign/explanation.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/finding_layout.h"
#include "base/json.h"
#include "base/text.h"
#include "runners/worker/jobs.h"
#include "tensor/strings.h"

namespace rwfuzz {
namespace {

constexpr int64_t kListedElements = 128;
// Whether a stray read crashes depends on the heap, which each new compilation finds in another
// state.
constexpr int kUnsteadyAttempts = 100;
constexpr int kBase64Columns = 88;

// Markdown to paste into a compiler's issue tracker. `steps` is Markdown that says how to see it.
std::string UpstreamReport(absl::string_view compiler, const Dialect& dialect, const Graph& graph,
                           const Verdict& fault, absl::string_view steps) {
  const std::string passes = absl::StrJoin(fault.culprit, " and ");
  std::string report =
      absl::StrCat("# ", passes.empty() ? compiler : passes, " ", Headline(fault.kind), "\n\n",
                   "**Version:** ", compiler, "\n\n");
  if (!passes.empty()) absl::StrAppend(&report, "The fault goes away without ", passes, ".\n\n");
  if (fault.repeats.unsteady()) {
    absl::StrAppend(&report, "It does not come every time: it came in ", fault.repeats.failed,
                    " of ", fault.repeats.runs, " runs.\n\n");
  }
  absl::StrAppend(&report, "## Program\n\n", MarkdownBlock(dialect.Print(graph)));
  std::string inputs;
  for (const auto& [name, tensor] : fault.inputs) {
    absl::StrAppend(&inputs, name, ": ", ToString(tensor->type()), " = ",
                    ListElements(*tensor, kListedElements), "\n");
  }
  if (!inputs.empty()) absl::StrAppend(&report, "\n## Inputs\n\n", MarkdownBlock(inputs));
  absl::StrAppend(&report, "\n## What happens\n\n", MarkdownBlock(fault.evidence));
  if (!fault.rewritten.empty())
    absl::StrAppend(&report, "\n## Rewritten\n\n",
                    MarkdownBlock(dialect.PrintUnchecked(fault.rewritten)));
  absl::StrAppend(&report, "\n## To reproduce\n\n", steps, "\n");
  return report;
}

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

// With no true, false or null in it, JSON is a Python literal, and names stay text.
std::string ReproScript(const Description& description, const Case& subject, const Verdict& fault) {
  const Graph& graph = *subject.job.graph;
  const bool may_miss = fault.kind == FaultKind::kCrash || fault.repeats.unsteady();
  Json data = {{"version", description.version},
               {"fault", fault.detail},
               {"culprit", fault.culprit},
               {"attempts", may_miss ? kUnsteadyAttempts : 1},
               {"arguments", description.script_arguments},
               {"inputs", Json::object()},
               {"outputs", Json::object()}};
  if (const Dialect& dialect = *description.dialect;
      dialect.extension() == dialect.text_extension()) {
    data["text"] =
        std::vector<std::string>(absl::StrSplit(subject.job.program, '\n', absl::SkipEmpty()));
  } else {
    data["model"] = std::vector<std::string>(
        absl::StrSplit(absl::Base64Escape(subject.job.program), absl::ByLength(kBase64Columns)));
  }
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

}  // namespace

std::map<std::string, std::string> Explain(Judge& judge, const Graph& graph, const Verdict& fault) {
  const Description& description = judge.description();
  std::map<std::string, std::string> files;
  if (description.title.empty()) return files;
  std::string steps;
  if (description.script.empty()) {
    std::vector<std::string> command =
        judge.runner().Command(graph, absl::StrCat(kProgramStem, judge.dialect().extension()));
    // The maintainers have their own build.
    if (!command.empty())
      command.front() = description.title.substr(0, description.title.find(' '));
    steps = command.empty() ? "Run only these passes on the program:\n\n" +
                                  MarkdownBlock(absl::StrJoin(judge.passes(), "\n"))
                            : MarkdownBlock(ShellCommand(command));
  } else if (const absl::StatusOr<Case> subject = judge.CaseOf(graph); subject.ok()) {
    files[kScriptFile] = ReproScript(description, *subject, fault);
    steps = absl::StrCat("Run the attached `repro.py`, which holds the program and needs only ",
                         description.script_needs, ". It exits 1 while the fault is there.");
  }
  files[kReportFile] = UpstreamReport(description.title, judge.dialect(), graph, fault, steps);
  return files;
}

std::string DebugCommand(const Judge& judge, const Graph& graph, const Path& file,
                         const Path& script) {
  std::vector<std::string> command = judge.runner().Command(graph, file);
  if (command.empty() && !script.empty() && !judge.description().script.empty())
    command = {judge.description().script_python, script, "optimized"};
  if (command.empty()) return "";
  // A sanitizer must stop in the debugger, not exit, and cannot look for leaks under it.
  return absl::StrCat(
      judge.description().has_coverage
          ? "ASAN_OPTIONS=abort_on_error=1:detect_leaks=0 UBSAN_OPTIONS=abort_on_error=1 "
          : "",
      "gdb -ex run --args ", ShellCommand(command));
}

}  // namespace rwfuzz
