#include "campaign/corpus.h"

#include "absl/strings/str_format.h"
#include "base/hash.h"

namespace rwfuzz {
namespace {

constexpr int kSeedPercent = 15;
// Features that contend for one mutation.
constexpr int kContenders = 256;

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
  Feature* rarest = &features_[random.Index(features_.size())];
  for (int left = kContenders; left > 1; --left) {
    if (Feature& other = features_[random.Index(features_.size())]; other.cost() < rarest->cost())
      rarest = &other;
  }
  // One that no mutant keeps must not take all the turns.
  ++rarest->runs;
  return rarest->program;
}

bool Corpus::NoteRun(uint64_t fingerprint) {
  const std::lock_guard lock(mutex_);
  return std::exchange(recent_runs_[fingerprint % kRememberedRuns], fingerprint) != fingerprint;
}

absl::Status Corpus::Offer(const Graph& graph, absl::Span<const uint32_t> features, Birth birth) {
  {
    const std::lock_guard lock(mutex_);
    const size_t known = features_.size();
    SharedGraph joined;
    for (const uint32_t shown : features) {
      const auto [place, is_new] = feature_places_.try_emplace(shown, features_.size());
      Feature& feature = is_new ? features_.emplace_back() : features_[place->second];
      ++feature.runs;
      feature.fresh_runs += birth == Birth::kFresh ? 1 : 0;
      // In a small program, an edit is likely to touch what the feature needs.
      if (!is_new && feature.nodes <= graph.nodes.size()) continue;
      if (!joined) joined = std::make_shared<Graph>(graph);
      feature.program = joined;
      feature.nodes = graph.nodes.size();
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
