// What a hardening of gather and scatter must achieve.
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "contracts/contracts.h"
#include "dialects/mlir/dialect.h"
#include "dialects/mlir/files.h"
#include "dialects/mlir/tosa/rows.h"

namespace rwfuzz {
namespace {

bool Indexes(const Node& node) {
  return node.op_name() == mlir::kGather || node.op_name() == mlir::kScatter;
}

struct Interval {
  absl::int128 low = 0;
  absl::int128 high = 0;
};

// By value: what its elements can be, for any inputs. Meaningless for a float.
std::vector<Interval> Intervals(const Graph& graph) {
  std::vector<Interval> intervals(graph.values.size());
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    const Value& value = graph[id];
    if (!IsSigned(value.type.dtype)) continue;
    intervals[id] = {LowestInteger(value.type.dtype), HighestInteger(value.type.dtype)};
    if (value.source != Source::kConstant || value.data.tensor->size() == 0) continue;
    const auto [least, most] =
        std::ranges::minmax_element(*value.data.tensor, {}, &Element::integer);
    intervals[id] = {(*least).integer(), (*most).integer()};
  }
  for (const Node& node : graph.nodes) {
    if (node.op == nullptr || !IsSigned(graph[node.results[0]].type.dtype)) continue;
    const Interval a = intervals[node.operands.front().value];
    const Interval b = intervals[node.operands.back().value];
    Interval& result = intervals[node.results[0]];
    if (node.op->name == "tosa.maximum")
      result = {std::max(a.low, b.low), std::max(a.high, b.high)};
    if (node.op->name == "tosa.minimum")
      result = {std::min(a.low, b.low), std::min(a.high, b.high)};
    if (node.op->name != mlir::kClamp) continue;
    const Tensor& bounds = *std::get<Literal>(node.Find("bounds")->value).tensor;
    const auto clamped = [&](absl::int128 number) {
      return std::clamp<absl::int128>(number, bounds[0].integer(), bounds[1].integer());
    };
    result = {clamped(a.low), clamped(a.high)};
  }
  return intervals;
}

int64_t CountWideClamps(const Graph& graph) {
  return std::ranges::count_if(graph.nodes, [&](const Node& node) {
    return node.op_name() == mlir::kClamp &&
           kIndexTypes.contains(graph[node.results[0]].type.dtype);
  });
}

bool AddsWideClamp(const Graph& input, const Graph& output) {
  const int64_t count = CountWideClamps(output);
  if (count <= CountWideClamps(input)) return false;
  // The text has a node twice if both a loop's test and its body need it.
  const Dialect& tosa = TosaDialect();
  return count > CountWideClamps(tosa.Read(*tosa.BytesToCompile(input), {}).value_or(input));
}

bool IsNarrowInteger(absl::string_view element) {
  const size_t letter = element.find('i');
  int width = 0;
  return letter < 2 && absl::SimpleAtoi(element.substr(letter + 1), &width) && width >= 1 &&
         width <= 64;
}

// The types are those that the text declares, which may say less than the graph knows.
std::string WhyItCannotBeBounded(const mlir::OperationText& access) {
  if (access.operands.size() < 2) return "an operand is missing";
  if (access.operand_types.size() < 2) return "a type is not declared";
  const auto values = mlir::SpelledType::ParseTensor(access.operand_types[0]);
  const auto indices = mlir::SpelledType::ParseTensor(access.operand_types[1]);
  if (!values || !indices) return "a type is not declared";
  if (values->sizes.size() < 2 || values->sizes[1] < 1)
    return "the indexed dimension is unranked, dynamic or empty";
  return IsNarrowInteger(indices->element) ? "" : "the indices are no integers of at most 64 bits";
}

bool MentionsAccess(absl::string_view text) {
  return absl::StrContains(text, mlir::kGather) || absl::StrContains(text, mlir::kScatter);
}

// Why no constant can bound the indices of some gather or scatter. Empty if all can be bounded.
std::string WhyIndicesCannotBeBounded(absl::string_view program) {
  if (!MentionsAccess(program)) return "";
  const absl::StatusOr<mlir::FileText> file = mlir::CutFile(program);
  const absl::StatusOr<mlir::FunctionText> function =
      file.ok() ? mlir::ParseFunction(program, file->functions.front()) : file.status();
  if (!function.ok()) return "";
  if (function->body.size() > 1)
    return MentionsAccess(function->text) ? "it indexes in a function with branches" : "";
  for (const mlir::OperationText& operation : function->body[0].operations) {
    if (operation.name == mlir::kGather || operation.name == mlir::kScatter) {
      if (std::string reason = WhyItCannotBeBounded(operation); !reason.empty()) return reason;
    } else if (absl::StrContains(operation.text, '{') && MentionsAccess(operation.text)) {
      return "it indexes inside a region";
    }
  }
  return "";
}

// No input causes an access out of bounds, and no clamp was added on a type that TOSA lacks it for.
absl::Status CheckIndicesAreBounded(const Graph& input, const Graph& output) {
  if (AddsWideClamp(input, output))
    return Invalid("it adds a tosa.clamp on i32 or i64, which TOSA does not allow");
  const std::vector<Interval> intervals = Intervals(output);
  for (const Node& node : output.nodes) {
    if (node.op == nullptr || !Indexes(node)) continue;
    const Interval range = intervals[node.operands[1].value];
    const int64_t size = output[node.operands[0].value].type.shape[1];
    if (range.low < 0 || range.high >= size) {
      return Invalid("'", output[node.results[0]].name, "' may access index ",
                     static_cast<int64_t>(range.low < 0 ? range.low : range.high), " of ", size);
    }
  }
  return absl::OkStatus();
}

}  // namespace

const Contract kIndicesBounded = {"indices-bounded", "tosa", CheckIndicesAreBounded,
                                  WhyIndicesCannotBeBounded};

}  // namespace rwfuzz
