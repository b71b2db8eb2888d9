// What a fuzzer has done under libFuzzer's loop, for `rwfuzz bench`.
#pragma once

#include "absl/container/flat_hash_set.h"
#include "base/files.h"
#include "base/stopwatch.h"
#include "graph/graph.h"

namespace rwfuzz {

inline constexpr absl::string_view kTallyFlag = "--tally=";
inline constexpr absl::string_view kByteMutatorsFlag = "--byte-mutators";

// Smaller graphs are not counted.
inline constexpr size_t kCountedNodes = 5;

struct FuzzerTally {
  // From the start of the first execution to that of the last.
  double seconds = 0;
  int64_t executions = 0;
  // Valid graphs that differ in more than names, and those that differ in more than numbers.
  int64_t distinct = 0;
  int64_t outlines = 0;
};

// Counts in a mapped file, which a crash leaves up to date.
class TallyKeeper {
 public:
  static absl::StatusOr<TallyKeeper> Create(const Path& file);

  void CountExecution();
  void CountValid(const Graph& graph);

 private:
  explicit TallyKeeper(FuzzerTally* tally) : tally_(tally) {}

  FuzzerTally* tally_;
  Stopwatch clock_;
  absl::flat_hash_set<uint64_t> fingerprints_;
  absl::flat_hash_set<uint64_t> outlines_;
};

absl::StatusOr<FuzzerTally> ReadTally(const Path& file);

}  // namespace rwfuzz
