#include "campaign/corpus.h"

#include "absl/strings/str_format.h"
#include "base/hash.h"

namespace rwfuzz {

std::string CorpusFileName(absl::string_view program, absl::string_view extension) {
  return absl::StrFormat("%016x%s", StableHash(program), extension);
}

SharedGraph Corpus::NextSeed() {
  const std::lock_guard lock(mutex_);
  return next_seed_ < seed_count_ ? programs_[next_seed_++] : nullptr;
}

SharedGraph Corpus::Pick(Random& random) const {
  const std::lock_guard lock(mutex_);
  if (programs_.empty()) return nullptr;
  // The seeds are what the user cares about, however many programs have joined them.
  if (seed_count_ > 0 && random.Percent(15)) return programs_[random.Index(seed_count_)];
  // The smaller of two runs faster.
  const SharedGraph& first = random.PickFrom(programs_);
  const SharedGraph& second = random.PickFrom(programs_);
  return first->nodes.size() <= second->nodes.size() ? first : second;
}

bool Corpus::NoteRun(uint64_t fingerprint) {
  const std::lock_guard lock(mutex_);
  return std::exchange(recent_runs_[fingerprint % kRememberedRuns], fingerprint) != fingerprint;
}

bool Corpus::NoteFeatures(absl::Span<const uint32_t> features) {
  const std::lock_guard lock(mutex_);
  const size_t before = features_.size();
  features_.insert(features.begin(), features.end());
  return features_.size() > before;
}

absl::Status Corpus::Add(Graph graph) {
  const std::string program = dialect_.Write(graph, StoredInputs::kAll);
  RWFUZZ_RETURN_IF_ERROR(
      WriteFile(folder_ / CorpusFileName(program, dialect_.extension()), program));
  const std::lock_guard lock(mutex_);
  programs_.push_back(std::make_shared<Graph>(std::move(graph)));
  return absl::OkStatus();
}

int64_t Corpus::size() const {
  const std::lock_guard lock(mutex_);
  return std::ssize(programs_);
}

int64_t Corpus::coverage() const {
  const std::lock_guard lock(mutex_);
  return std::ssize(features_);
}

}  // namespace rwfuzz
