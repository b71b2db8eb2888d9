// Constant folding on demand, for type rules that need an operand's elements.
#pragma once

#include <optional>
#include <vector>

#include "graph/graph.h"

namespace rwfuzz {

class KnownValues {
 public:
  explicit KnownValues(Graph& graph) : graph_(graph) {}

  // Null unless the value follows from constants, shapes and stored inputs. The nodes before it
  // must have their types. Marks each input that it reads as fixed.
  const Tensor* Find(ValueId id);

 private:
  // Folds the producer of `id`, or returns an operand that must be settled first.
  ValueId Settle(ValueId id);
  const Tensor* Settled(ValueId id);

  Graph& graph_;
  std::vector<int> producers_;
  // Empty until settled; then null if not known.
  std::vector<std::optional<SharedTensor>> results_;
};

}  // namespace rwfuzz
