// The programs that a search mutates, and what the search has seen. Safe to share between jobs.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "graph/dialect.h"

namespace rwfuzz {

using SharedGraph = std::shared_ptr<const Graph>;

// Equal programs get one name.
std::string CorpusFileName(absl::string_view program, absl::string_view extension);
// A user may have put programs of their own into a corpus folder.
bool IsCorpusFile(const Path& file);
absl::Status WriteCorpusFile(const Dialect& dialect, const Graph& graph, const Path& folder);

enum class Birth : uint8_t { kSeed, kFresh, kMutant };

class Corpus {
 public:
  // New programs are written to `folder`. The first `given` of the seeds are the user's.
  Corpus(const Dialect& dialect, Path folder, std::vector<SharedGraph> seeds, size_t given = 0,
         bool features_are_edges = false)
      : dialect_(dialect),
        folder_(std::move(folder)),
        features_are_edges_(features_are_edges),
        seeds_(std::move(seeds)),
        given_(given),
        next_seed_(given) {}

  size_t given() const { return given_; }
  // Each of the user's seeds once, and then null.
  SharedGraph NextGivenSeed();
  // The same for the others.
  SharedGraph NextSeed();
  // Null while the corpus is empty.
  SharedGraph Pick(Random& random);

  // False if a program with this fingerprint was run not long ago.
  bool NoteRun(uint64_t fingerprint);
  // Counts the features of a run. A program that shows a new one is written, unless it is a seed.
  // It is dull if the target did nothing to it, or if some output could not be judged.
  absl::Status Offer(const Graph& graph, absl::Span<const uint32_t> features, Birth birth,
                     bool is_dull = false);
  // Puts a program into the folder alone, so that nothing mutates it.
  absl::Status Write(const Graph& graph);
  // For features that are no longer counted, and must not come to look rare.
  void NoteCommon(absl::Span<const uint32_t> features);

  int64_t size() const;
  int64_t coverage() const;

 private:
  static constexpr size_t kRememberedRuns = 1 << 20;

  struct Parent {
    Graph program;
    // What it takes for an edit to touch the part that matters.
    size_t bulk;
    int64_t picks = 0;
  };

  struct Feature {
    // The least bulky that has shown it.
    std::shared_ptr<Parent> parent;
    bool counts_repeats = false;
    int64_t runs = 0;
    int64_t fresh_runs = 0;

    double Cost() const;
  };

  const Dialect& dialect_;
  const Path folder_;
  const bool features_are_edges_;
  mutable std::mutex mutex_;
  const std::vector<SharedGraph> seeds_;
  const size_t given_;
  size_t next_given_ = 0;
  size_t next_seed_;
  std::atomic<int64_t> written_ = 0;
  std::vector<Feature> features_;
  absl::flat_hash_map<uint32_t, size_t> feature_places_;
  std::vector<uint64_t> recent_runs_ = std::vector<uint64_t>(kRememberedRuns);
};

}  // namespace rwfuzz
