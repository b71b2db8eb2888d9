// A function's blocks. In the graph's list a BLOCK node starts each but the first, and each comes
// after those that dominate it. So only a loop's branch goes backwards.
//
// A block has its PHIs first, then its work, then what it gives to the PHIs of others, and then
// its terminators. Without a barrier the next block follows, and after the last the outputs do.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "base/status.h"
#include "dialects/mir/isa.h"

namespace rwfuzz::mir {

inline constexpr int kNoBlock = -1;

struct Block {
  size_t first = 0;
  size_t end = 0;
  // kAbsent for the first.
  ValueId label = kAbsent;
  absl::InlinedVector<int, 2> successors;
  absl::InlinedVector<int, 2> predecessors;
  // kNoBlock for the first, and for one that nothing reaches.
  int dominator = kNoBlock;
  // The last block of the innermost loop around it that lanes leave one by one.
  int divergent_until = INT32_MAX;
  bool heads_loop = false;
  bool falls_through = true;
};

class Blocks {
 public:
  explicit Blocks(const Graph& graph);

  int size() const { return static_cast<int>(blocks_.size()); }
  const Block& operator[](int block) const { return blocks_[block]; }
  auto begin() const { return blocks_.begin(); }
  auto end() const { return blocks_.end(); }

  int Labelled(ValueId label) const;
  bool IsReached(int block) const { return block == 0 || blocks_[block].dominator != kNoBlock; }
  // Anything dominates what is never reached.
  bool Dominates(int above, int block) const;
  // Whether selection might have `block` read a value of `above`. It gives each lane a copy of a
  // scalar that outlives a divergent loop.
  bool HandsOn(int above, int block, const Type& type) const {
    return Dominates(above, block) && (IsVector(type) || block <= blocks_[above].divergent_until);
  }

  // Whether each branch has its block, and each PHI one value from each predecessor.
  absl::Status CheckEdges(const Graph& graph) const;

 private:
  void Link(const Graph& graph, int block);
  void FindDominator(int block);

  absl::InlinedVector<Block, 1> blocks_;
  absl::flat_hash_map<ValueId, int> places_;
  bool has_each_label_once_ = true;
};

// The label among a node's operands: a block's own, a branch's target, or that of a PHI. kAbsent if
// it has none.
ValueId LabelOf(const Graph& graph, const Node& node);
ValueId AddLabel(Graph& graph);

// Where a node belongs in its block.
enum class Phase : uint8_t { kLabel, kPhi, kWork, kIncoming, kTerminator };
Phase PhaseOf(const Node& node);

}  // namespace rwfuzz::mir
