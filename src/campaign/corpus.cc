#include "campaign/corpus.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "base/hash.h"
#include "runners/fuzzer/protocol.h"

namespace rwfuzz {
namespace {

constexpr int kSeedPercent = 15;
// Features that contend for one mutation.
constexpr int kContenders = 256;
// A program that no mutant resembles must not take all the turns, however many features it has.
constexpr int kRunsForEachPick = 4;
// Below this, a smaller program only has less to edit.
constexpr size_t kLeastBulk = 4;
// A dull program's mutants are mostly dull too.
constexpr size_t kBulkOfDull = 4;
// One more trip around a loop seldom leads anywhere new.
constexpr double kCostOfRepeats = 3;

}  // namespace

std::string CorpusFileName(absl::string_view program, absl::string_view extension) {
  return absl::StrFormat("%016x%s", StableHash(program), extension);
}

bool IsCorpusFile(const Path& file) {
  return file.filename() == CorpusFileName(ReadFile(file).value_or(""), file.extension().string());
}

absl::Status WriteCorpusFile(const Dialect& dialect, const Graph& graph, const Path& folder) {
  const std::string program = dialect.Write(graph, StoredInputs::kAll);
  return WriteFile(folder / CorpusFileName(program, dialect.extension()), program);
}

// What few runs reach has the most left to explore around it, above all if only mutants get there.
double Corpus::Feature::Cost() const {
  return static_cast<double>(runs + kRunsForEachPick * parent->picks) *
         std::sqrt(static_cast<double>(fresh_runs + 1)) * static_cast<double>(parent->bulk) *
         (counts_repeats ? kCostOfRepeats : 1);
}

SharedGraph Corpus::NextGivenSeed() {
  const std::lock_guard lock(mutex_);
  return next_given_ < given_ ? seeds_[next_given_++] : nullptr;
}

SharedGraph Corpus::NextSeed() {
  const std::lock_guard lock(mutex_);
  return next_seed_ < seeds_.size() ? seeds_[next_seed_++] : nullptr;
}

SharedGraph Corpus::Pick(Random& random) {
  const std::lock_guard lock(mutex_);
  // The seeds are what the user cares about, however many programs have joined them.
  if (!seeds_.empty() && (features_.empty() || random.Percent(kSeedPercent)))
    return random.PickFrom(seeds_);
  if (features_.empty()) return nullptr;
  const Feature* cheapest = nullptr;
  double least = std::numeric_limits<double>::infinity();
  for (int left = kContenders; left > 0; --left) {
    const Feature& feature = random.PickFrom(features_);
    if (const double cost = feature.Cost(); cost < least) {
      cheapest = &feature;
      least = cost;
    }
  }
  ++cheapest->parent->picks;
  return {cheapest->parent, &cheapest->parent->program};
}

bool Corpus::NoteRun(uint64_t fingerprint) {
  const std::lock_guard lock(mutex_);
  return std::exchange(recent_runs_[fingerprint % kRememberedRuns], fingerprint) != fingerprint;
}

absl::Status Corpus::Offer(const Graph& graph, absl::Span<const uint32_t> features, Birth birth,
                           bool is_dull) {
  const size_t bulk = std::max(graph.nodes.size(), kLeastBulk) * (is_dull ? kBulkOfDull : 1);
  {
    const std::lock_guard lock(mutex_);
    const size_t known = features_.size();
    std::shared_ptr<Parent> joined;
    for (const uint32_t shown : features) {
      const auto [place, is_new] = feature_places_.try_emplace(shown, features_.size());
      Feature& feature = is_new ? features_.emplace_back() : features_[place->second];
      ++feature.runs;
      feature.fresh_runs += birth == Birth::kFresh ? 1 : 0;
      if (!is_new && feature.parent->bulk <= bulk) continue;
      if (!joined) joined = std::make_shared<Parent>(graph, bulk);
      feature.parent = joined;
      feature.counts_repeats = features_are_edges_ && IsRepeatedEdge(shown);
    }
    if (features_.size() == known) return absl::OkStatus();
  }
  return birth == Birth::kSeed ? absl::OkStatus() : Write(graph);
}

absl::Status Corpus::Write(const Graph& graph) {
  ++written_;
  return WriteCorpusFile(dialect_, graph, folder_);
}

void Corpus::NoteCommon(absl::Span<const uint32_t> features) {
  const std::lock_guard lock(mutex_);
  for (const uint32_t feature : features) {
    if (const auto place = feature_places_.find(feature); place != feature_places_.end())
      features_[place->second].runs = std::numeric_limits<int>::max();
  }
}

int64_t Corpus::size() const { return std::ssize(seeds_) + written_; }

int64_t Corpus::coverage() const {
  const std::lock_guard lock(mutex_);
  return std::ssize(features_);
}

}  // namespace rwfuzz
