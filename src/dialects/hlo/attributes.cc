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
constexpr char kReversal[] = "rhs_reversal";
constexpr absl::string_view kCalleeKeys[] = {"to_apply", "select", "scatter", "condition", "body"};

// A number that the text leaves out where it has its usual value.
struct Default {
  absl::string_view name;
  int64_t value;
  // It is spelled true or false.
  bool is_flag;
};
constexpr Default kDefaults[] = {{"batch_group_count", 1, false},
                                 {"feature_group_count", 1, false},
                                 {"indices_are_sorted", 0, true},
                                 {"is_stable", 0, true},
                                 {"largest", 1, true},
                                 {"unique_indices", 0, true},
                                 {kTotalOrder.name, 0, true}};

const Default* DefaultOf(absl::string_view name) {
  const Default* found = std::ranges::find(kDefaults, name, &Default::name);
  return found != std::end(kDefaults) ? found : nullptr;
}

// The lists behind dim_labels, and the letters for the two axes that each starts with.
constexpr std::pair<const char*, absl::string_view> kLabelledAxes[] = {
    {"input_axes", "bf"}, {"kernel_axes", "oi"}, {"output_axes", "bf"}};

bool HasWindow(const Operator& row) { return row.FindAttribute("rhs_dilate", 0) != nullptr; }
bool IsOfWindow(absl::string_view name) {
  return name == "low" || name == "high" || name == kReversal ||
         absl::c_linear_search(kWindowFactors, name);
}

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
    const std::string name(key);
    const char* const column = name.c_str();
    if (key != "pad" && (!IsOfWindow(key) || node.Find(key) == nullptr)) return Undetermined();
    RWFUZZ_RETURN_IF_ERROR(ReadColumns(PerAxis(scanner.Word("_-")), '_',
                                       key == "pad" ? Names(kPadColumns, 2) : Names(&column, 1), 0,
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
  if (node.Find(kReversal) != nullptr && differs(kReversal, 0))
    parts.push_back(absl::StrCat(kReversal, "=", absl::StrJoin(ListIn(node, kReversal), "x")));
  return absl::StrJoin(parts, " ");
}

// "b01f_01io->b01f" has the input, the kernel and the output.
absl::Status ReadLabels(absl::string_view text, Node& node) {
  const std::vector<absl::string_view> parts =
      absl::StrSplit(text, absl::ByAnyChar("_->"), absl::SkipEmpty());
  if (parts.size() != std::size(kLabelledAxes)) return Invalid("its dim_labels need three parts");
  for (size_t i = 0; i < parts.size(); ++i) {
    const std::string labels = absl::StrCat(kLabelledAxes[i].second, "0123456789");
    Ints axes;
    for (const char label : labels.substr(0, parts[i].size())) {
      if (!absl::StrContains(parts[i], label)) return Undetermined();
      axes.push_back(static_cast<int64_t>(parts[i].find(label)));
    }
    node.Set(kLabelledAxes[i].first, axes);
  }
  return absl::OkStatus();
}

std::string LabelsText(const Node& node) {
  std::string parts[std::size(kLabelledAxes)];
  for (size_t i = 0; i < std::size(parts); ++i) {
    const std::string labels = absl::StrCat(kLabelledAxes[i].second, "0123456789");
    const Ints& axes = ListIn(node, kLabelledAxes[i].first);
    parts[i].resize(axes.size());
    for (size_t place = 0; place < axes.size(); ++place)
      parts[i][axes[place]] = labels[place % labels.size()];
  }
  return absl::StrCat(parts[0], "_", parts[1], "->", parts[2]);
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

absl::Status ReadValue(const AttributeRule& rule, absl::string_view text, Node& node) {
  double real = 0;
  if (rule.kind == AttributeKind::kText) {
    node.Set(rule.name, std::string(text));
  } else if (rule.kind == AttributeKind::kReal) {
    if (!absl::SimpleAtod(text, &real)) return Invalid("'", text, "' is no number");
    node.Set(rule.name, RoundTo(DType::kF32, real));
  } else if (text == "true" || text == "false") {
    node.Set(rule.name, int64_t{text == "true"});
  } else {
    RWFUZZ_ASSIGN_OR_RETURN(Ints list, ParseInts(text));
    node.Set(rule.name, rule.kind == AttributeKind::kInt && list.size() == 1
                            ? AttributeValue(list[0])
                            : AttributeValue(list));
  }
  return absl::OkStatus();
}

absl::Status ReadBackendConfig(absl::string_view text, Node& node) {
  if (IsCustomCall(*node.op)) return ReadCallConfig(text, node);
  const size_t claim = text.find(std::string(kKnownTrips.name));
  if (node.op->name != "while" || claim == absl::string_view::npos) return absl::OkStatus();
  // A count of zero is left out.
  text = text.substr(claim, text.find('}', claim) - claim);
  int64_t trips = 0;
  if (const size_t digits = text.find_first_of("0123456789"); digits != absl::string_view::npos)
    trips = Scanner(text.substr(digits)).Integer().value_or(0);
  node.Set(kKnownTrips.name, trips);
  return absl::OkStatus();
}

absl::Status ReadAttribute(absl::string_view key, absl::string_view value, const Type& operand,
                           Node& node) {
  const absl::string_view opcode = node.op->name;
  if (key == "slice" && opcode == "slice") {
    Views ranges = SplitList(Inside(value));
    std::ranges::transform(ranges, ranges.begin(), Inside);
    return ReadColumns(ranges, ':', kSliceColumns, 1, node);
  }
  if (key == "padding" && opcode == "pad")
    return ReadColumns(PerAxis(value), '_', kPadColumns, 0, node);
  if (key == "window" && HasWindow(*node.op)) return ReadWindow(value, node);
  if (key == "dim_labels" && opcode == "convolution") return ReadLabels(value, node);
  if (key == "backend_config") return ReadBackendConfig(value, node);
  if (key == "type" && opcode == "compare") {
    node.Set(kTotalOrder.name, int64_t{value == "TOTALORDER" && IsFloat(operand.dtype)});
    return absl::OkStatus();
  }
  // These change nothing on the CPU, or say what is so anyway.
  if (key == "custom_call_target" || key == "operand_precision" ||
      absl::c_linear_search(kCalleeKeys, key) || (opcode == "map" && key == kDimensions.name) ||
      (opcode == "topk" && key == "is_stable" && value == "true"))
    return absl::OkStatus();
  const AttributeRule* rule = node.op->FindAttribute(key, 0);
  if (rule == nullptr || key == kResultShape.name || key == kResultType.name) return Undetermined();
  return ReadValue(*rule, value, node);
}

// Empty for an attribute that is left out, or spelled together with others.
std::string PlainText(const Node& node, const AttributeRule& rule) {
  if (rule.name == kResultShape.name || rule.name == kResultType.name ||
      rule.name == kReducer.name || absl::EndsWith(rule.name, "_axes") ||
      (HasWindow(*node.op) && IsOfWindow(rule.name)))
    return "";
  const AttributeValue& value = node.Find(rule.name)->value;
  const std::string key = absl::StrCat(", ", rule.name, "=");
  if (const auto* list = std::get_if<Ints>(&value)) {
    const bool left_out = list->empty() && absl::StrContains(rule.name, "batch");
    return left_out ? "" : absl::StrCat(key, "{", absl::StrJoin(*list, ","), "}");
  }
  if (const auto* real = std::get_if<double>(&value))
    return key + ToString(DType::kF32, Element::Real(*real));
  if (const auto* text = std::get_if<std::string>(&value)) return key + *text;
  const int64_t number = std::get<int64_t>(value);
  const Default* usual = DefaultOf(rule.name);
  if (usual == nullptr || !usual->is_flag)
    return usual != nullptr && number == usual->value ? "" : absl::StrCat(key, number);
  if ((number != 0) == (usual->value != 0)) return "";
  return rule.name == kTotalOrder.name ? ", type=TOTALORDER"
                                       : key + (number != 0 ? "true" : "false");
}

std::string CallConfigText(const Node& node) {
  std::string text = absl::StrCat(R"(, custom_call_target=")", node.op->name,
                                  R"(", backend_config={"dimensions":[)",
                                  absl::StrJoin(ListIn(node, kDimensions.name), ","), "]");
  for (const AttributeRule& rule : node.op->attributes) {
    const Attribute* attribute = node.Find(rule.name);
    if (const double* real =
            attribute != nullptr ? std::get_if<double>(&attribute->value) : nullptr)
      absl::StrAppend(&text, ",\"", rule.name, "\":", ToString(DType::kF64, Element::Real(*real)));
  }
  return text + "}";
}

}  // namespace

absl::Status ReadAttributes(const InstructionText& instruction, const Type& result,
                            const Type& operand, Node& node) {
  const absl::string_view opcode = node.op->name;
  const int64_t window_rank =
      std::max<int64_t>(operand.rank() - (opcode == "convolution" ? 2 : 0), 0);
  for (const AttributeRule& rule : node.op->attributes) {
    if (rule.name == kResultShape.name) {
      node.Set(rule.name, result.shape);
    } else if (rule.name == kResultType.name) {
      node.Set(rule.name, result.dtype);
    } else if (const Default* usual = DefaultOf(rule.name)) {
      node.Set(rule.name, usual->value);
    } else if (HasWindow(*node.op) && IsOfWindow(rule.name)) {
      node.Set(rule.name,
               Ints(window_rank, absl::c_linear_search(kWindowFactors, rule.name) ? 1 : 0));
    } else if (opcode == "dot" || absl::StrContains(rule.name, "batch") ||
               (opcode == "broadcast" && operand.rank() == 0)) {
      node.Set(rule.name, Ints());
    }
  }
  for (const auto& [key, value] : instruction.attributes)
    RWFUZZ_RETURN_IF_ERROR(ReadAttribute(key, value, operand, node));
  return absl::OkStatus();
}

std::string AttributesText(const Graph& graph, const Node& node) {
  const absl::string_view opcode = node.op->name;
  if (opcode == "slice") {
    const std::string ranges = ColumnsText(node, kSliceColumns, ":", "], [", 1);
    return absl::StrCat(", slice={", ranges.empty() ? "" : "[", ranges, ranges.empty() ? "" : "]",
                        "}");
  }
  if (opcode == "pad") return ", padding=" + ColumnsText(node, kPadColumns, "_", "x", 0);
  if (opcode == "map")
    return absl::StrCat(", dimensions={",
                        absl::StrJoin(Iota(graph[node.results[0]].type.rank()), ","), "}");
  if (opcode == "while") {
    const Attribute* trips = node.Find(kKnownTrips.name);
    return trips == nullptr ? ""
                            : absl::StrCat(R"(, backend_config={"known_trip_count":{"n":")",
                                           std::get<int64_t>(trips->value), "\"}}");
  }
  if (IsCustomCall(*node.op)) return CallConfigText(node);
  std::string text;
  if (HasWindow(*node.op) && !ListIn(node, "size").empty())
    text = absl::StrCat(", window={", WindowText(node), "}");
  if (opcode == "convolution") absl::StrAppend(&text, ", dim_labels=", LabelsText(node));
  for (const AttributeRule& rule : node.op->attributes) text += PlainText(node, rule);
  return text;
}

}  // namespace rwfuzz::hlo
