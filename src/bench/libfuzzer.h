// Runs a rewriter's fuzzer under libFuzzer's own loop.
#pragma once

#include "bench/figure.h"
#include "harness/tally.h"

namespace rwfuzz::bench {

struct LibFuzzerRun {
  Path fuzzer;
  bool byte_mutators = false;
  int seed = 1;
  std::vector<Graph> seeds;
};

struct LibFuzzerResult {
  FuzzerTally tally;
  bool found = false;
};

// For `options.seconds`, or until it finds a fault. It gets the dialect's dictionary.
absl::StatusOr<LibFuzzerResult> RunLibFuzzer(const LibFuzzerRun& run, const Dialect& dialect,
                                             const Options& options);

}  // namespace rwfuzz::bench
