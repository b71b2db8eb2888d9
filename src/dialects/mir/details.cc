#include "dialects/mir/details.h"

#include "absl/strings/match.h"

namespace rwfuzz::mir {

absl::string_view TextOf(const Node& node, absl::string_view attribute) {
  const Attribute* found = node.Find(attribute);
  return found != nullptr ? absl::string_view(std::get<std::string>(found->value)) : "";
}

int64_t NumberOf(const Node& node, absl::string_view attribute) {
  const Attribute* found = node.Find(attribute);
  return found != nullptr ? std::get<int64_t>(found->value) : 0;
}

IntSpan ListOf(const Node& node, absl::string_view attribute) {
  const Attribute* found = node.Find(attribute);
  return found != nullptr ? IntSpan(std::get<Ints>(found->value)) : IntSpan();
}

Controls ControlsOf(const Node& node) {
  Controls controls = OpcodeOf(*node.op).DefaultControls();
  for (const Attribute& attribute : node.attributes) {
    const auto* name = std::ranges::find(kControlAttributes, attribute.name);
    if (name != std::end(kControlAttributes))
      controls[name - kControlAttributes] = std::get<int64_t>(attribute.value);
  }
  return controls;
}

Part PartOf(IntSpan starts, IntSpan widths, size_t operand) {
  const auto at = [&](IntSpan list, size_t if_absent) {
    return static_cast<int>(operand < list.size() ? std::clamp<int64_t>(list[operand], -1, 99)
                                                  : static_cast<int64_t>(if_absent));
  };
  return {at(starts, operand), at(widths, 1)};
}

Part PartOf(const Node& sequence, size_t operand) {
  return PartOf(ListOf(sequence, kStartsAttribute), ListOf(sequence, kWidthsAttribute), operand);
}

void SetDetails(const Details& details, Node& node) {
  const auto set = [&](const char* name, bool needed, AttributeValue value) {
    needed ? node.Set(name, std::move(value)) : node.Erase(name);
  };
  const Controls defaults = OpcodeOf(*node.op).DefaultControls();
  for (size_t i = 0; i < kControlCount; ++i)
    set(kControlAttributes[i], details.controls[i] != defaults[i], details.controls[i]);
  Ints starts;
  Ints widths;
  bool in_order = true;
  for (const Part part : details.parts) {
    in_order = in_order && part.first == std::ssize(starts);
    starts.push_back(part.first);
    widths.push_back(part.words);
  }
  set(kStartsAttribute, !in_order, starts);
  set(kWidthsAttribute, std::ranges::count(widths, 1) != std::ssize(widths), widths);
  set(kFlagsAttribute, !details.flags.empty(), details.flags);
  set(kMemoryAttribute, !details.memory.empty(), details.memory);
  if (IsKind(node, Kind::kLoad) && absl::StrContains(details.memory, "invariant load"))
    node.Set(kInvariantAttribute, int64_t{1});
}

bool HasFittingMemoryOperand(const Node& node) {
  const absl::string_view text = TextOf(node, kMemoryAttribute);
  return absl::StrContains(text, IsKind(node, Kind::kLoad) ? "load " : "store ") &&
         absl::StrContains(text, "invariant load") == (NumberOf(node, kInvariantAttribute) != 0);
}

Details DetailsOf(const Node& node) {
  Details details = {.controls = ControlsOf(node),
                     .flags = std::string(TextOf(node, kFlagsAttribute)),
                     .memory = std::string(TextOf(node, kMemoryAttribute))};
  for (size_t i = 0; IsKind(node, Kind::kSequence) && i < node.operands.size(); ++i)
    details.parts.push_back(PartOf(node, i));
  return details;
}

void SetType(const Type& type, Node& node) {
  node.Set(kTypeAttribute, type.dtype);
  if (WordsOf(type) > 2) node.Set(kWordsAttribute, int64_t{WordsOf(type)});
}

Type FreeType(DType dtype, int64_t words) {
  if (dtype == kScc) return {kScc};
  if (!kRegisters.contains(dtype)) return {};
  const bool is_tuple = words > 2 && IsWidthOfAClass(words) && !kWide.contains(dtype);
  return RegisterType(kVectors.contains(dtype),
                      is_tuple ? static_cast<int>(words) : (kWide.contains(dtype) ? 2 : 1));
}

Type FreeTypeOf(const Node& node) {
  return FreeType(std::get<DType>(node.Find(kTypeAttribute)->value),
                  NumberOf(node, kWordsAttribute));
}

}  // namespace rwfuzz::mir
