// All that an instruction says besides its opcode and its operands, and how a node keeps that.
#pragma once

#include "dialects/mir/isa.h"

namespace rwfuzz::mir {

// The element type of a result that the opcode leaves free, and the words of a tuple.
inline constexpr char kTypeAttribute[] = "type";
inline constexpr char kWordsAttribute[] = "words";
// A result's register class where it is not the default, or its physical register.
inline constexpr const char* kClassAttributes[] = {"class", "second_class"};
// By Control.
inline constexpr const char* kControlAttributes[] = {
    "src0_modifiers", "src1_modifiers", "src2_modifiers", "clamp",  "omod", "dst_sel",
    "dst_unused",     "src0_sel",       "src1_sel",       "offset", "cpol"};
// For each operand of a sequence: where it goes, and how many words it has.
inline constexpr char kStartsAttribute[] = "starts";
inline constexpr char kWidthsAttribute[] = "widths";
inline constexpr char kFlagsAttribute[] = "flags";
inline constexpr char kMemoryAttribute[] = "memory";
inline constexpr char kInvariantAttribute[] = "invariant";
inline constexpr char kSlotAttribute[] = "slot";
inline constexpr char kLiveInsAttribute[] = "liveins";

using Parts = absl::InlinedVector<Part, 2>;

struct Details {
  Controls controls = {};
  Parts parts;
  // Such as "nsz nofpexcept".
  std::string flags;
  // What follows "::".
  std::string memory;
};

// These three give "", 0 and an empty list where the node has no such attribute.
absl::string_view TextOf(const Node& node, absl::string_view attribute);
int64_t NumberOf(const Node& node, absl::string_view attribute);
IntSpan ListOf(const Node& node, absl::string_view attribute);

inline absl::string_view ClassOf(const Node& node, size_t result) {
  return TextOf(node, kClassAttributes[result]);
}
Controls ControlsOf(const Node& node);
// Without the attributes, the operands have one word each and follow one another.
Part PartOf(IntSpan starts, IntSpan widths, size_t operand);
Part PartOf(const Node& sequence, size_t operand);

// Sets only what differs from the default.
void SetDetails(const Details& details, Node& node);
Details DetailsOf(const Node& node);
// Whether its memory operand is there, and of the node's own kind of access.
bool HasFittingMemoryOperand(const Node& node);

// For a result that the opcode leaves free.
void SetType(const Type& type, Node& node);
Type FreeType(DType dtype, int64_t words);
Type FreeTypeOf(const Node& node);

}  // namespace rwfuzz::mir
