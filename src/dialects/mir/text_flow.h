// The edges between the blocks of a function's text. Blocks go by their place in it.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "dialects/mir/syntax.h"

namespace rwfuzz::mir {

class TextFlow {
 public:
  // Refuses a label that is missing or given twice.
  static absl::StatusOr<TextFlow> Of(const FunctionText& function);

  int PlaceOf(int number) const { return places_.at(number); }
  const std::vector<int>& successors(int block) const { return successors_[block]; }
  // Whether the next block of the text may follow it without a branch.
  bool FallsThrough(int block) const { return falls_through_[block]; }
  // Whether the function may end in it.
  bool Ends(int block) const { return successors_[block].empty(); }
  bool Reaches(int from, int to) const;

  // As near to the text's order as it can be with each block after those that lead to it, loops
  // aside. If only one block ends the function, that is last.
  std::vector<int> ReadingOrder() const;

 private:
  absl::flat_hash_map<int, int> places_;
  std::vector<std::vector<int>> successors_;
  std::vector<bool> falls_through_;
  // The writer puts an empty block before a first one that is named.
  int first_with_code_ = 0;
};

}  // namespace rwfuzz::mir
