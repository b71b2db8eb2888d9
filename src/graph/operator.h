// One row is all that the generator, the verifier and the interpreter know of an operator.
#pragma once

#include <limits>
#include <vector>

#include "graph/graph.h"

namespace rwfuzz {

class Draft;
class Evaluation;
class NodeView;

inline constexpr int kLastVersion = std::numeric_limits<int>::max();

// Element types, some of which only later versions of the dialect allow.
class VersionedTypes {
 public:
  constexpr VersionedTypes() = default;
  constexpr VersionedTypes(TypeSet always) : always_(always) {}
  constexpr VersionedTypes(DType always) : always_(always) {}
  constexpr VersionedTypes(TypeSet always, int since, TypeSet later)
      : always_(always), since_(since), later_(later) {}

  constexpr TypeSet At(int version) const { return version >= since_ ? always_ | later_ : always_; }

 private:
  TypeSet always_;
  int since_ = kLastVersion;
  TypeSet later_;
};

struct Slot {
  enum class Arity : uint8_t { kOne, kOptional, kOneOrMore };

  // Slots with no types of their own all have one type, which is among the row's.
  VersionedTypes types;
  Arity arity = Arity::kOne;
  int since = 0;
};

inline constexpr Slot kShared = {};
constexpr Slot Of(VersionedTypes types) { return {.types = types}; }
constexpr Slot Optional(Slot slot, int since = 0) {
  return {slot.types, Slot::Arity::kOptional, since};
}
constexpr Slot OneOrMore(Slot slot) { return {slot.types, Slot::Arity::kOneOrMore}; }

struct AttributeRule {
  absl::string_view name;
  AttributeKind kind = AttributeKind::kInt;
  bool required = false;
  int since = 0;
  int until = kLastVersion;

  bool ExistsIn(int version) const { return since <= version && version <= until; }
  AttributeRule Required() const { return {name, kind, true, since, until}; }
  AttributeRule Since(int version) const { return {name, kind, required, version, until}; }
  AttributeRule Until(int version) const { return {name, kind, required, since, version}; }
};

enum class Role : uint8_t {
  kCompute,
  kConstant,  // Stands for a literal.
  kIdentity,  // Gives its operand back, whatever that is.
  kMove,      // Puts its operand into another kind of register.
  kNote,      // Has no result of its own: the one in the graph is hidden.
  kTranspose,
  kShapeOnly,  // Reads its operand's shape, not its elements.
};

using ResultTypes = absl::InlinedVector<Type, 2>;

struct Operator {
  absl::string_view name;
  // The first version of the dialect that this row describes.
  int since = 0;
  std::vector<Slot> operands;
  VersionedTypes types;
  std::vector<AttributeRule> attributes;
  size_t required_results = 1;
  Role role = Role::kCompute;

  // Checks what the fields above cannot, and gives the type of every result that the node may
  // have. Returns Undetermined() where the node is valid but rwfuzz cannot follow it.
  absl::StatusOr<ResultTypes> (*infer)(const NodeView&) = nullptr;
  // Chooses operands and attributes that `infer` accepts.
  void (*draw)(Draft&) = nullptr;
  void (*eval)(Evaluation&) = nullptr;
  // Optional: whether two evaluations may differ.
  bool (*is_random)(const NodeView&) = nullptr;
  // Optional: the operations needed for each element of the result, where that is not about one.
  int64_t (*work_per_element)(const NodeView&) = nullptr;

  // Optional: the name that it shares with other encodings of the same operation.
  absl::string_view family;
  // How often the generator draws it, compared with other rows.
  double weight = 1;
  // For rows that share their functions: the place in the dialect's own table.
  size_t index = 0;

  const AttributeRule* FindAttribute(absl::string_view attribute, int version) const {
    for (const AttributeRule& rule : attributes) {
      if (rule.name == attribute && rule.ExistsIn(version)) return &rule;
    }
    return nullptr;
  }
};

// The node's results become opaque, and the program stays valid.
inline absl::Status Undetermined() { return absl::UnimplementedError(""); }

// The node needs other sizes, which another binding of the symbolic dimensions might give.
template <typename... Parts>
absl::Status WrongSize(const Parts&... parts) {
  return absl::OutOfRangeError(absl::StrCat(parts...));
}

}  // namespace rwfuzz
