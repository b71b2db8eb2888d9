#include "campaign/corpus.h"

#include "absl/strings/str_format.h"
#include "base/hash.h"

namespace rwfuzz {

absl::StatusOr<std::vector<SharedGraph>> LoadPrograms(
    const Target& target, const Path& folder, const std::function<void(absl::string_view)>& warn) {
  const Dialect& dialect = target.dialect();
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Path> files, ListFiles(folder));
  std::vector<SharedGraph> programs;
  for (const Path& file : files) {
    // libFuzzer names its files by their hash alone.
    const std::string extension = file.extension();
    const bool is_text_twin =
        extension == dialect.text_extension() && extension != dialect.extension() &&
        IsFile(Path(file).replace_extension(std::string(dialect.extension())));
    if (is_text_twin || (!extension.empty() && extension != dialect.extension() &&
                         extension != dialect.text_extension()))
      continue;
    absl::StatusOr<std::vector<Graph>> graphs = dialect.Load(file, target.chosen_version());
    if (graphs.ok()) {
      for (Graph& graph : *graphs) programs.push_back(std::make_shared<Graph>(std::move(graph)));
    } else if (warn) {
      warn(absl::StrCat("skipping ", graphs.status().message()));
    }
  }
  return programs;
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
  RWFUZZ_RETURN_IF_ERROR(WriteFile(
      folder_ / absl::StrFormat("%016x%s", StableHash(program), dialect_.extension()), program));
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
