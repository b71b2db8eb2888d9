#include "dialects/hlo/attributes.h"

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/text/scanner.h"

namespace rwfuzz::hlo {
namespace {

using Names = absl::Span<const char* const>;

constexpr const char* kSliceColumns[] = {"starts", "limits", "strides"};
constexpr const char* kPadColumns[] = {"low", "high", "interior"};
constexpr const char* kWindowFactors[] = {"size", "stride", "lhs_dilate", "rhs_dilate"};

const Ints& ListIn(const Node& node, absl::string_view name) {
  return std::get<Ints>(node.Find(name)->value);
}

// Each row, such as "1_2", gives one entry to each column. A third entry may be left out.
absl::Status ReadColumns(absl::Span<const absl::string_view> rows, char separator, Names columns,
                         int64_t third, Node& node) {
  std::vector<Ints> lists(columns.size());
  for (const absl::string_view row : rows) {
    Ints entries;
    for (const absl::string_view word : absl::StrSplit(row, separator)) {
      if (!absl::SimpleAtoi(word, &entries.emplace_back()))
        return Invalid("'", word, "' is no integer");
    }
    if (entries.size() == 2 && columns.size() == 3) entries.push_back(third);
    if (entries.size() != columns.size())
      return Invalid("'", row, "' needs ", columns.size(), " numbers");
    for (size_t i = 0; i < columns.size(); ++i) lists[i].push_back(entries[i]);
  }
  for (size_t i = 0; i < columns.size(); ++i) node.Set(columns[i], lists[i]);
  return absl::OkStatus();
}

std::vector<absl::string_view> PerAxis(absl::string_view text) { return absl::StrSplit(text, 'x'); }

std::string ColumnsText(const Node& node, Names columns, absl::string_view separator,
                        absl::string_view between, int64_t third) {
  std::vector<std::string> rows(ListIn(node, columns[0]).size());
  const auto is_default = [&](int64_t entry) { return entry == third; };
  if (columns.size() == 3 && std::ranges::all_of(ListIn(node, columns[2]), is_default))
    columns.remove_suffix(1);
  for (size_t axis = 0; axis < rows.size(); ++axis) {
    for (const char* column : columns)
      absl::StrAppend(&rows[axis], rows[axis].empty() ? "" : separator, ListIn(node, column)[axis]);
  }
  return absl::StrJoin(rows, between);
}

absl::Status ReadWindow(absl::string_view text, Node& node) {
  for (Scanner scanner(Inside(text)); !scanner.AtEnd();) {
    const absl::string_view key = scanner.Word();
    RWFUZZ_RETURN_IF_ERROR(scanner.Expect("="));
    const auto* factor = std::ranges::find(kWindowFactors, key);
    if (key != "pad" && factor == std::end(kWindowFactors)) return Undetermined();
    RWFUZZ_RETURN_IF_ERROR(ReadColumns(PerAxis(scanner.Word("_-")), '_',
                                       key == "pad" ? Names(kPadColumns, 2) : Names(factor, 1), 0,
                                       node));
  }
  return absl::OkStatus();
}

std::string WindowText(const Node& node) {
  std::vector<std::string> parts;
  const auto differs = [&](const char* name, int64_t usual) {
    return std::ranges::any_of(ListIn(node, name), [&](int64_t entry) { return entry != usual; });
  };
  for (const char* factor : kWindowFactors) {
    if (parts.empty() || differs(factor, 1))
      parts.push_back(absl::StrCat(factor, "=", absl::StrJoin(ListIn(node, factor), "x")));
  }
  if (differs("low", 0) || differs("high", 0))
    parts.push_back("pad=" + ColumnsText(node, Names(kPadColumns, 2), "_", "x", 0));
  return absl::StrJoin(parts, " ");
}

// A computation that applies one opcode to its two parameters. All reducers commute.
absl::Status ReadReducer(absl::string_view name, const ModuleText& module, DType dtype,
                         Node& node) {
  const auto computation =
      std::ranges::find(module.others, absl::StripPrefix(name, "%"), &ComputationText::name);
  if (computation == module.others.end()) return Invalid("there is no computation '", name, "'");
  const InstructionText& root = computation->root();
  const std::vector<absl::string_view> operands = root.Operands();
  const bool simple =
      computation->instructions.size() == 3 && operands.size() == 2 && operands[0] != operands[1] &&
      std::ranges::count(computation->instructions, "parameter", &InstructionText::opcode) == 2;
  const absl::string_view shape =
      root.shape.empty() ? computation->instructions[0].shape : root.shape;
  if (!simple || FindReducer(root.opcode, dtype) == nullptr ||
      ParseShape(shape).value_or(Type()) != Type{dtype})
    return Undetermined();
  node.Set(kReducer.name, std::string(root.opcode));
  return absl::OkStatus();
}

absl::Status ReadCallConfig(absl::string_view text, Node& node) {
  for (const absl::string_view entry : SplitList(Inside(text))) {
    Scanner scanner(entry);
    const absl::string_view key = Inside(scanner.Group());
    RWFUZZ_RETURN_IF_ERROR(scanner.Expect(":"));
    double real = 0;
    if (absl::SimpleAtod(scanner.Rest(), &real)) {
      node.Set(key, real);
    } else {
      RWFUZZ_ASSIGN_OR_RETURN(Ints list, ParseInts(scanner.Rest()));
      node.Set(key, std::move(list));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadAttribute(absl::string_view key, absl::string_view value, Node& node) {
  const absl::string_view opcode = node.op->name;
  if (key == "slice" && opcode == "slice") {
    std::vector<absl::string_view> ranges = SplitList(Inside(value));
    std::ranges::transform(ranges, ranges.begin(), Inside);
    return ReadColumns(ranges, ':', kSliceColumns, 1, node);
  }
  if (key == "padding" && opcode == "pad")
    return ReadColumns(PerAxis(value), '_', kPadColumns, 0, node);
  if (key == "window" && opcode == "reduce-window") return ReadWindow(value, node);
  if (key == "backend_config")
    return IsCustomCall(*node.op) ? ReadCallConfig(value, node) : absl::OkStatus();
  // These change nothing on the CPU.
  if (key == "custom_call_target" || key == "operand_precision" ||
      (key == "type" && value != "TOTALORDER"))
    return absl::OkStatus();
  const AttributeRule* rule = node.op->FindAttribute(key, 0);
  if (rule == nullptr || key == kResultShape.name || key == kResultType.name) return Undetermined();
  if (rule->kind == AttributeKind::kText) {
    node.Set(key, std::string(value));
    return absl::OkStatus();
  }
  RWFUZZ_ASSIGN_OR_RETURN(Ints list, ParseInts(value));
  node.Set(key, rule->kind == AttributeKind::kInt && list.size() == 1 ? AttributeValue(list[0])
                                                                      : AttributeValue(list));
  return absl::OkStatus();
}

}  // namespace

absl::Status ReadAttributes(const InstructionText& instruction, const ModuleText& module,
                            const Type& result, int64_t rank, Node& node) {
  for (const AttributeRule& rule : node.op->attributes) {
    if (rule.name == kResultShape.name) {
      node.Set(rule.name, result.shape);
    } else if (rule.name == kResultType.name) {
      node.Set(rule.name, result.dtype);
    } else if (node.op->name == "dot" || (node.op->name == "broadcast" && rank == 0)) {
      node.Set(rule.name, Ints());
    } else if (node.op->name == "reduce-window" && rule.kind == AttributeKind::kInts) {
      node.Set(rule.name, Ints(rank, absl::c_linear_search(kWindowFactors, rule.name) ? 1 : 0));
    }
  }
  for (const auto& [key, value] : instruction.attributes) {
    RWFUZZ_RETURN_IF_ERROR(key == kReducer.name ? ReadReducer(value, module, result.dtype, node)
                                                : ReadAttribute(key, value, node));
  }
  return absl::OkStatus();
}

std::string AttributesText(const Node& node, absl::string_view reducer) {
  const absl::string_view opcode = node.op->name;
  if (opcode == "slice") {
    const std::string ranges = ColumnsText(node, kSliceColumns, ":", "], [", 1);
    return absl::StrCat(", slice={", ranges.empty() ? "" : "[", ranges, ranges.empty() ? "" : "]",
                        "}");
  }
  if (opcode == "pad") return ", padding=" + ColumnsText(node, kPadColumns, "_", "x", 0);
  if (opcode == "reduce-window")
    return absl::StrCat(", window={", WindowText(node), "}, to_apply=", reducer);
  if (IsCustomCall(*node.op)) {
    const Attribute* epsilon = node.Find("epsilon");
    return absl::StrCat(
        ", custom_call_target=\"", opcode, "\", backend_config={\"dimensions\":[",
        absl::StrJoin(ListIn(node, kDimensions.name), ","), "]",
        epsilon != nullptr
            ? ",\"epsilon\":" +
                  ToString(DType::kF64, Element::Real(std::get<double>(epsilon->value)))
            : "",
        "}");
  }
  std::string text;
  for (const AttributeRule& rule : node.op->attributes) {
    if (rule.name == kResultShape.name || rule.name == kResultType.name) continue;
    const AttributeValue& value = node.Find(rule.name)->value;
    if (const auto* list = std::get_if<Ints>(&value)) {
      if (!list->empty() || !absl::StrContains(rule.name, "batch"))
        absl::StrAppend(&text, ", ", rule.name, "={", absl::StrJoin(*list, ","), "}");
    } else if (const auto* number = std::get_if<int64_t>(&value)) {
      absl::StrAppend(&text, ", ", rule.name, "=", *number);
    } else {
      absl::StrAppend(&text, ", ", rule.name, "=",
                      rule.name == kReducer.name ? reducer : std::get<std::string>(value));
    }
  }
  return text;
}

}  // namespace rwfuzz::hlo
