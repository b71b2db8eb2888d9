// Constant folding on demand, for type rules that need an operand's elements.
#pragma once

#include <optional>
#include <vector>

#include "graph/regions.h"

namespace rwfuzz {

class KnownValues {
 public:
  explicit KnownValues(Graph& graph, bool reads_inputs = true)
      : graph_(graph), reads_inputs_(reads_inputs) {}

  // Null unless the value follows from constants, shapes and stored inputs. The nodes before it
  // must have their types. Marks each input that it reads as fixed.
  const Tensor* Find(ValueId id);
  // For when types have changed.
  void Forget() { producers_.clear(); }

 private:
  // Folds the producer of `id`, or returns an operand that must be settled first.
  ValueId Settle(ValueId id);
  bool IsAtHand(ValueId id) const;
  const Tensor* Settled(ValueId id);

  Graph& graph_;
  const bool reads_inputs_;
  std::optional<Nesting> nesting_;
  std::vector<int> producers_;
  // Empty until settled; then null if not known.
  std::vector<std::optional<SharedTensor>> results_;
};

}  // namespace rwfuzz
