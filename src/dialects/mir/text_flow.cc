#include "dialects/mir/text_flow.h"

#include <set>

#include "absl/algorithm/container.h"
#include "dialects/mir/opaque_text.h"

namespace rwfuzz::mir {
namespace {

using Edges = std::vector<std::vector<int>>;

// Those that the first block reaches, less the ones that close a loop.
Edges ForwardEdges(const Edges& edges, std::vector<bool>& reached) {
  Edges forward(edges.size());
  std::vector<bool> open(edges.size());
  std::vector<std::pair<int, size_t>> path = {{0, 0}};
  reached[0] = open[0] = true;
  while (!path.empty()) {
    const auto [block, next] = path.back();
    if (next == edges[block].size()) {
      open[block] = false;
      path.pop_back();
      continue;
    }
    const int successor = edges[block][path.back().second++];
    if (!open[successor]) forward[block].push_back(successor);
    if (reached[successor]) continue;
    reached[successor] = open[successor] = true;
    path.emplace_back(successor, 0);
  }
  return forward;
}

}  // namespace

absl::StatusOr<TextFlow> TextFlow::Of(const FunctionText& function) {
  TextFlow flow;
  for (const BlockText& block : function.blocks) {
    if (!flow.places_.emplace(block.number, flow.places_.size()).second)
      return Invalid("'bb.", block.number, "' is defined twice");
  }
  for (const BlockText& block : function.blocks) {
    std::vector<int>& successors = flow.successors_.emplace_back();
    const auto next = static_cast<int>(flow.successors_.size());
    bool falls = next < std::ssize(function.blocks) &&
                 (!block.successors ||
                  absl::c_linear_search(*block.successors, function.blocks[next].number));
    for (const InstructionText& instruction : function.InstructionsOf(block)) {
      falls = falls && !IsBarrier(instruction.opcode);
      for (const OperandText& operand : instruction.operands) {
        if (!operand.block) continue;
        if (!flow.places_.contains(*operand.block))
          return Invalid("'", instruction.line, "' names a block that is not there");
        if (IsTerminator(instruction.opcode)) successors.push_back(flow.PlaceOf(*operand.block));
      }
    }
    if (falls) successors.push_back(next);
    flow.falls_through_.push_back(falls);
    if (next == 1 && falls && function.InstructionsOf(block).empty()) flow.first_with_code_ = 1;
    absl::c_sort(successors);
    successors.erase(std::unique(successors.begin(), successors.end()), successors.end());
  }
  return flow;
}

bool TextFlow::Reaches(int from, int to) const {
  std::vector<bool> seen(successors_.size());
  for (std::vector<int> pending = successors_[from]; !pending.empty() && !seen[to];) {
    const int block = pending.back();
    pending.pop_back();
    if (!seen[block]) absl::c_copy(successors_[block], std::back_inserter(pending));
    seen[block] = true;
  }
  return seen[to];
}

std::vector<int> TextFlow::ReadingOrder() const {
  std::vector<bool> reached(successors_.size());
  const Edges forward = ForwardEdges(successors_, reached);
  std::vector<int> waiting(forward.size());
  for (const std::vector<int>& targets : forward) {
    for (const int target : targets) ++waiting[target];
  }
  std::vector<int> order;
  for (std::set<int> ready = {0}; !ready.empty();) {
    order.push_back(ready.extract(ready.begin()).value());
    for (const int target : forward[order.back()]) {
      if (--waiting[target] == 0) ready.insert(target);
    }
  }
  for (int block = 0; block < std::ssize(reached); ++block) {
    if (!reached[block]) order.push_back(block);
  }
  const auto ends = [&](int block) { return block > first_with_code_ && Ends(block); };
  if (absl::c_count_if(order, ends) == 1) {
    const auto exit = absl::c_find_if(order, ends);
    std::rotate(exit, exit + 1, order.end());
  }
  return order;
}

}  // namespace rwfuzz::mir
