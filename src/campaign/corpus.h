// The programs that a search mutates, and what the search has seen. Safe to share between jobs.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "targets/target.h"

namespace rwfuzz {

using SharedGraph = std::shared_ptr<const Graph>;

// Equal programs get one name.
std::string CorpusFileName(absl::string_view program, absl::string_view extension);

class Corpus {
 public:
  // New programs are written to `folder`.
  Corpus(const Dialect& dialect, Path folder, std::vector<SharedGraph> seeds)
      : dialect_(dialect),
        folder_(std::move(folder)),
        programs_(std::move(seeds)),
        seed_count_(programs_.size()) {}

  // Each seed once, and then null.
  SharedGraph NextSeed();
  // Null while the corpus is empty.
  SharedGraph Pick(Random& random) const;

  // False if a program with this fingerprint was run not long ago.
  bool NoteRun(uint64_t fingerprint);
  // Returns whether any is new.
  bool NoteFeatures(absl::Span<const uint32_t> features);
  absl::Status Add(Graph graph);

  int64_t size() const;
  int64_t coverage() const;

 private:
  static constexpr size_t kRememberedRuns = 1 << 20;

  const Dialect& dialect_;
  const Path folder_;
  mutable std::mutex mutex_;
  std::vector<SharedGraph> programs_;
  const size_t seed_count_;
  size_t next_seed_ = 0;
  absl::flat_hash_set<uint32_t> features_;
  std::vector<uint64_t> recent_runs_ = std::vector<uint64_t>(kRememberedRuns);
};

}  // namespace rwfuzz
