#include "dialects/tosa/types.h"

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "dialects/text/scanner.h"

namespace rwfuzz::tosa {

std::string ElementText(DType dtype) {
  return dtype == DType::kBool ? "i1" : std::string(Name(dtype));
}

std::optional<TensorType> TensorType::Parse(absl::string_view text) {
  Scanner outer(text);
  if (!outer.TakeWord("tensor") || !outer.Sees("<")) return std::nullopt;
  Scanner scanner(Inside(outer.Group()));
  TensorType type = {.ranked = !scanner.Take("*")};
  if (!type.ranked) scanner.Take("x");
  while (type.ranked) {
    const bool open = scanner.Take("?");
    const std::optional<int64_t> size = open ? kDynamic : scanner.Integer();
    if (!size) break;
    if ((!open && *size < 0) || !scanner.Take("x") || std::ssize(type.sizes) == kMaxRank)
      return std::nullopt;
    type.sizes.push_back(*size);
  }
  type.element = std::string(absl::StripAsciiWhitespace(scanner.Rest()));
  return type;
}

std::string TensorType::Text() const {
  std::string text = ranked ? "tensor<" : "tensor<*x";
  for (const int64_t size : sizes)
    size == kDynamic ? absl::StrAppend(&text, "?x") : absl::StrAppend(&text, size, "x");
  absl::StrAppend(&text, element, ">");
  return text;
}

DType TensorType::dtype() const {
  static const auto* const kByText = [] {
    auto* types = new absl::flat_hash_map<std::string, DType>;
    for (const DType candidate : kCommonDTypes) {
      if (kTypes.contains(candidate)) types->emplace(ElementText(candidate), candidate);
    }
    return types;
  }();
  const auto found = kByText->find(element);
  return found != kByText->end() ? found->second : DType::kUnknown;
}

bool TensorType::IsStatic() const { return ranked && !absl::c_linear_search(sizes, kDynamic); }

std::string StaticTypeText(const Type& type) {
  return TensorType{true, type.shape, ElementText(type.dtype)}.Text();
}

int64_t OpenAxes(const TensorType& type) {
  int64_t open = type.ranked ? 0 : -1;
  for (size_t axis = 0; axis < type.sizes.size(); ++axis)
    open |= type.sizes[axis] == kDynamic ? int64_t{1} << axis : 0;
  return open;
}

std::vector<int64_t> OpenAxes(const Graph& graph) {
  std::vector<int64_t> open(graph.values.size());
  for (const ValueId id : graph.inputs) {
    const std::vector<std::string>& symbols = graph[id].symbols;
    for (size_t axis = 0; axis < symbols.size(); ++axis)
      open[id] |= symbols[axis].empty() ? 0 : int64_t{1} << axis;
    if (absl::c_linear_search(symbols, kUnrankedSymbol)) open[id] = -1;
  }
  for (const Node& node : graph.nodes) {
    const Attribute* attribute = node.Find(kOpenAttribute);
    if (attribute == nullptr) continue;
    const int64_t axes = std::get<int64_t>(attribute->value);
    open[node.results[0]] =
        axes < 0 ? -1 : axes & ((int64_t{1} << graph[node.results[0]].type.rank()) - 1);
  }
  return open;
}

std::vector<std::string> TypeTexts(const Graph& graph) {
  const std::vector<int64_t> open = OpenAxes(graph);
  std::vector<std::string> texts(graph.values.size());
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    const Value& value = graph[id];
    if (!value.type.known()) {
      if (value.declaration) texts[id] = *value.declaration;
      continue;
    }
    TensorType type = {open[id] >= 0, open[id] >= 0 ? value.type.shape : Ints(),
                       ElementText(value.type.dtype)};
    for (size_t axis = 0; axis < type.sizes.size(); ++axis) {
      if ((open[id] >> axis & 1) != 0) type.sizes[axis] = kDynamic;
    }
    texts[id] = type.Text();
  }
  return texts;
}

}  // namespace rwfuzz::tosa
