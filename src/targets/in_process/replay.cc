#include "rwfuzz/replay.h"

#include <unistd.h>

#include <iostream>

#include "absl/strings/str_replace.h"
#include "base/status.h"
#include "base/text.h"
#include "targets/in_process/exercise.h"
#include "targets/target.h"

namespace rwfuzz::internal {
namespace {

constexpr int kReplaySeconds = 60;

absl::StatusOr<std::vector<Path>> FilesToReplay(const Path& folder, const Rewriter& rewriter) {
  RWFUZZ_ASSIGN_OR_RETURN(const Terms terms, CheckRewriter(rewriter));
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Path> files, terms.dialect->ListPrograms(folder));
  // A finding that was copied, not promoted, still has the faulty output beside it.
  std::erase_if(files, [](const Path& file) { return file.stem() == kRewrittenStem; });
  if (files.empty()) return Invalid(folder.string(), " holds no ", rewriter.dialect, " program");
  return files;
}

absl::Status Replay(const Rewriter& rewriter, const Path& file) {
  RWFUZZ_ASSIGN_OR_RETURN(const Terms terms, CheckRewriter(rewriter));
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Graph> functions,
                          terms.dialect->Load(file, terms.version));
  for (const Graph& graph : functions) {
    // It would pass without being run.
    RWFUZZ_RETURN_IF_ERROR(Within(file.string(), terms.vocabulary.CheckLimits(graph)));
    const Verdict verdict = TestInProcess(rewriter, terms, graph, "", InputSets(Effort::kConfirm));
    if (verdict.is_finding())
      return Invalid(file.string(), ": ", Name(verdict.kind), ": ", verdict.detail, "\n",
                     verdict.evidence, "\nrewritten:\n",
                     terms.dialect->PrintUnchecked(verdict.rewritten));
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Regression> ListRegressions(const std::string& folder, const Rewriter& rewriter) {
  const absl::StatusOr<std::vector<Path>> files = FilesToReplay(folder, rewriter);
  if (!files.ok()) return {{"folder", folder, std::string(files.status().message())}};
  std::vector<Regression> regressions;
  std::map<std::string, int> uses;
  for (const Path& file : *files) {
    std::string name =
        absl::StrReplaceAll(Slug(file.lexically_relative(folder).string()), {{"-", "_"}});
    // No slug has two underscores in a row.
    if (const int earlier = uses[name]++; earlier > 0 || name.empty())
      absl::StrAppend(&name, "__", earlier);
    regressions.push_back({name, file});
  }
  return regressions;
}

void ReplayAndExit(const Rewriter& rewriter, const Regression& regression) {
  alarm(kReplaySeconds);
  const absl::Status status =
      regression.error.empty() ? Replay(rewriter, regression.file) : Invalid(regression.error);
  std::cerr << WithoutControlCharacters(status.message()) << std::flush;
  std::exit(status.ok() ? 0 : 1);
}

}  // namespace rwfuzz::internal
