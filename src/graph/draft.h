// A node being drawn. An operator's row asks for operands in order, and the generator hands out
// values that fit: existing ones where it can, new inputs and constants where it cannot.
#pragma once

#include "absl/functional/function_ref.h"
#include "base/random.h"
#include "graph/operator.h"

namespace rwfuzz {

struct Want {
  TypeSet types;  // Empty for the row's own types.
  int64_t min_rank = 0;
  int64_t max_rank = 5;
  bool nonempty = false;
  // Asks for a container of such tensors.
  bool sequence = false;
  bool optional = false;
};

class Draft {
 public:
  virtual ~Draft() = default;

  virtual Random& random() = 0;
  virtual int version() const = 0;
  // The row being drawn. Not for a no-op.
  virtual const Operator& op() const = 0;
  // The element types that the row allows in this version.
  virtual TypeSet types() const = 0;
  // A small positive size, often one that the graph has already.
  virtual int64_t Dimension() = 0;

  // Each of these appends one operand.
  virtual Type Take(Want want) = 0;
  // One whose type `fits` accepts. A new one has the type `fresh`.
  virtual Type TakeFitting(absl::FunctionRef<bool(const Type&)> fits, const Type& fresh) = 0;
  // One whose shape broadcasts with `type`'s.
  virtual Type TakeBroadcastable(const Type& type) = 0;
  virtual void TakeExactly(const Type& type) = 0;
  // As TakeExactly, but most often a constant.
  virtual void TakeWeights(const Type& type) = 0;
  // For an operand whose elements matter, such as a shape or an index. Where this version has an
  // attribute in its place, these two set that.
  virtual void TakeConstant(Tensor tensor) = 0;
  virtual void Skip() = 0;

  // For the last operand taken.
  virtual void SetModifier(uint8_t modifier) = 0;
  virtual void Set(absl::string_view attribute, AttributeValue value) = 0;
  virtual void SetResultCount(size_t count) = 0;
  // Appends a region. The inputs of `body`, which is verified, are its arguments.
  virtual void AddRegion(Graph body) = 0;

  bool Percent(int chance) { return random().Percent(chance); }
  bool Has(absl::string_view attribute) const {
    return op().FindAttribute(attribute, version()) != nullptr;
  }
  // Leaves the attribute at its default half of the time, and where this version lacks it.
  void MaybeSet(absl::string_view attribute, AttributeValue value) {
    if (Percent(50) && Has(attribute)) Set(attribute, std::move(value));
  }
  // Draws a 0-or-1 attribute, and gives the value that it then has.
  bool Flag(absl::string_view attribute, bool if_absent = false) {
    if (Percent(40) || !Has(attribute)) return if_absent;
    const int64_t value = random().Between(0, 1);
    Set(attribute, value);
    return value != 0;
  }
  // The number of features that weights give. Rewriters forget that it may be zero.
  int64_t Width() { return Percent(4) ? 0 : Dimension(); }
  Shape SomeShape(int64_t min_rank, int64_t max_rank) {
    Shape shape(random().Between(min_rank, max_rank));
    for (int64_t& size : shape) size = Dimension();
    return shape;
  }
  // A shape that broadcasts to `shape`.
  Shape Narrowed(const Shape& shape) {
    Shape narrow(shape.begin() + random().Between(0, std::ssize(shape)), shape.end());
    for (int64_t& size : narrow) size = Percent(25) ? 1 : size;
    return narrow;
  }
};

}  // namespace rwfuzz
