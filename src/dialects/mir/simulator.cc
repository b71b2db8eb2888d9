#include "dialects/mir/simulator.h"

#include "dialects/mir/blocks.h"
#include "dialects/mir/wave.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

class Run {
 public:
  Run(const Graph& graph, const NamedTensors& inputs)
      : graph_(graph), blocks_(graph), wave_(graph, inputs), reached_(graph.nodes.size()) {}

  Execution Finish(int most_trips) {
    int trips = 0;
    for (int block = 0; block != kNoBlock && trips <= most_trips;) {
      const int next = Pass(block);
      trips += next != kNoBlock && next <= block ? 1 : 0;
      block = next;
    }
    Execution execution = wave_.Report();
    execution.reached = std::move(reached_);
    execution.trips = trips;
    if (trips <= most_trips && !is_lost_) return execution;
    execution.may_trap = true;
    if (!is_lost_ && !wave_.blind()) execution.failure = "a loop does not end";
    std::ranges::fill(execution.values, Computed{.undefined = true});
    return execution;
  }

 private:
  // Lowering puts the restoring half of SI_END_CF and SI_ELSE at the block's start, if the mask is
  // there by then.
  void RestoreLanes(const Block& block) {
    for (size_t index = block.first; index < block.end; ++index) {
      const Node& node = graph_.nodes[index];
      if (node.op == nullptr || (node.op->name != kEndIf && node.op->name != kElse)) continue;
      const auto defines_mask = [&](const Node& earlier) {
        return PhaseOf(earlier) != Phase::kPhi &&
               std::ranges::count(earlier.results, node.operands[0].value) > 0;
      };
      if (std::none_of(&graph_.nodes[block.first], &node, defines_mask)) wave_.Restore(index);
    }
  }

  // Returns the next block.
  int Pass(int number) {
    const Block& block = blocks_[number];
    size_t index = block.first;
    for (; index < block.end && PhaseOf(graph_.nodes[index]) <= Phase::kPhi; ++index) {
      const Node& node = graph_.nodes[index];
      if (node.op == nullptr) return Lose();
      reached_[index] = true;
      // A lane that has left a loop keeps what it had in its last trip.
      if (IsKind(node, Kind::kPhi)) wave_.Join(node, block.heads_loop ? wave_.Exec() : kAllLanes);
    }
    if (number > 0) RestoreLanes(block);
    for (; index < block.end; ++index) {
      const Node& node = graph_.nodes[index];
      if (node.op == nullptr && LabelOf(graph_, node) != kAbsent) return Lose();
      reached_[index] = true;
      const bool jumps = wave_.Execute(index);
      if (!jumps && !IsBarrier(node)) continue;
      // What the terminator defined may go to a PHI.
      for (++index; index < block.end; ++index) {
        if (!IsKind(graph_.nodes[index], Kind::kIncoming)) continue;
        wave_.Execute(index);
        reached_[index] = true;
      }
      return jumps ? blocks_.Labelled(LabelOf(graph_, node)) : kNoBlock;
    }
    return number + 1 < blocks_.size() ? number + 1 : kNoBlock;
  }

  // At a branch or a PHI that no row describes.
  int Lose() {
    is_lost_ = true;
    return kNoBlock;
  }

  const Graph& graph_;
  const Blocks blocks_;
  Wave wave_;
  std::vector<bool> reached_;
  bool is_lost_ = false;
};

}  // namespace

const Simulator& WaveSimulator() {
  static constexpr Simulator kSimulator = {
      .run = [](const Graph& graph, const NamedTensors& inputs,
                int most_trips) { return Run(graph, inputs).Finish(most_trips); },
      .is_ordered =
          [](const Graph& graph) {
            return std::ranges::any_of(graph.nodes,
                                       [&](const Node& node) { return IsOrdered(graph, node); });
          },
      .has_loop =
          [](const Graph& graph) {
            return std::ranges::any_of(Blocks(graph), &Block::heads_loop);
          }};
  return kSimulator;
}

}  // namespace rwfuzz::mir
