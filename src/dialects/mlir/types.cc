#include "dialects/mlir/types.h"

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "dialects/text/scanner.h"

namespace rwfuzz::mlir {
namespace {

// By Form.
constexpr absl::string_view kContainers[] = {"", "", "tensor", "vector", "memref"};

}  // namespace

std::string ElementText(DType dtype) {
  return dtype == DType::kBool ? "i1" : std::string(Name(dtype));
}

std::optional<SpelledType> SpelledType::Parse(absl::string_view text) {
  Scanner outer(text);
  const absl::string_view kind = outer.Word();
  const auto form = std::ranges::find(kContainers, kind) - std::begin(kContainers);
  if (form < kTensor || form > kMemref || !outer.Sees("<"))
    return SpelledType{.element = std::string(absl::StripAsciiWhitespace(text)), .form = kScalar};
  Scanner scanner(Inside(outer.Group()));
  SpelledType type = {.ranked = !scanner.Take("*"), .form = static_cast<Form>(form)};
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

std::optional<SpelledType> SpelledType::ParseTensor(absl::string_view text) {
  std::optional<SpelledType> type = Parse(text);
  return type && type->form == kTensor ? type : std::nullopt;
}

SpelledType SpelledType::Of(const Type& type, Form form) {
  return {true, type.shape, ElementText(type.dtype), form};
}

std::string SpelledType::Text() const {
  if (form == kScalar) return element;
  if (form == kTosaShape) return absl::StrCat("!tosa.shape<", ElementCount(sizes), ">");
  std::string text(kContainers[form]);
  text += ranked ? "<" : "<*x";
  for (const int64_t size : sizes) (text += size == kDynamic ? "?" : std::to_string(size)) += 'x';
  (text += element) += '>';
  return text;
}

DType SpelledType::dtype() const {
  static const auto* const kByText = [] {
    auto* types = new absl::flat_hash_map<std::string, DType>;
    for (const DType candidate : kCommonDTypes) {
      if (kElements.contains(candidate)) types->emplace(ElementText(candidate), candidate);
    }
    types->emplace(ElementText(DType::kIndex), DType::kIndex);
    return types;
  }();
  const auto found = kByText->find(element);
  return found != kByText->end() ? found->second : DType::kUnknown;
}

bool SpelledType::IsStatic() const { return ranked && !absl::c_linear_search(sizes, kDynamic); }

SpelledType SpelledType::WithOpenAxes(int64_t open) const {
  if (open < 0) return {false, {}, element, form};
  SpelledType type = *this;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if ((open >> axis & 1) != 0) type.sizes[axis] = kDynamic;
  }
  return type;
}

SpelledType SpelledType::WithElement(DType dtype) const {
  return {ranked, sizes, ElementText(dtype), form};
}

std::string StaticTypeText(const Type& type) { return SpelledType::Of(type, kTensor).Text(); }

int64_t OpenAxes(const SpelledType& type) {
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

}  // namespace rwfuzz::mlir
