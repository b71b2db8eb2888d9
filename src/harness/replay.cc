#include "rwfuzz/replay.h"

#include <unistd.h>

#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/finding_layout.h"
#include "base/json.h"
#include "base/status.h"
#include "base/text.h"
#include "harness/exercise.h"
#include "judge/judge.h"

// Only a program that is linked with the sanitizer has these.
extern char address_sanitizer_start __asm__("__asan_init") __attribute__((weak));
extern char undefined_behavior_handler __asm__("__ubsan_handle_add_overflow") __attribute__((weak));

namespace rwfuzz::internal {
namespace {

constexpr int kReplaySeconds = 60;

absl::StatusOr<std::vector<Path>> FilesToReplay(const Path& folder, const Rewriter& rewriter) {
  RWFUZZ_ASSIGN_OR_RETURN(const Description description, CheckRewriter(rewriter));
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Path> files, description.dialect->ListPrograms(folder));
  // A finding that was copied, not promoted, still has the faulty output beside it.
  std::erase_if(files, [](const Path& file) { return file.stem() == kRewrittenStem; });
  if (files.empty()) return Invalid(folder.string(), " holds no ", rewriter.dialect, " program");
  return files;
}

// Without the sanitizer, a stray read or an overflow goes by with its bug still there.
absl::Status CheckCanSee(const Path& file) {
  const Path record = file.parent_path() / kFindingFile;
  if (!IsFile(record)) return absl::OkStatus();
  RWFUZZ_ASSIGN_OR_RETURN(const std::string text, ReadFile(record));
  const Json finding =
      Json::parse(text, nullptr, /*allow_exceptions=*/false, /*ignore_comments=*/true);
  if (!finding.is_object()) return Invalid(record.string(), ": it is no JSON object");
  const std::string signature = finding.value("signature", Json()).dump();
  const bool lacks_it =
      absl::StrContains(signature, "UndefinedBehaviorSanitizer")
          ? &undefined_behavior_handler == nullptr
          : absl::StrContains(signature, "Sanitizer") && &address_sanitizer_start == nullptr;
  if (!lacks_it) return absl::OkStatus();
  return Invalid(file.string(),
                 ": a sanitizer found this fault, and this test is built without it, so it would "
                 "pass with the fault still there; build it with rwfuzz_add_regression_test");
}

absl::Status Replay(const Rewriter& rewriter, const Path& file) {
  RWFUZZ_RETURN_IF_ERROR(CheckCanSee(file));
  RWFUZZ_ASSIGN_OR_RETURN(const std::unique_ptr<Judge> judge, JudgeInProcess(rewriter));
  const Dialect& dialect = judge->dialect();
  RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Graph> functions,
                          dialect.Load(file, judge->description().chosen_version));
  for (const Graph& graph : functions) {
    // It would pass without being run.
    RWFUZZ_RETURN_IF_ERROR(Within(file.string(), judge->vocabulary().CheckLimits(graph)));
    RWFUZZ_ASSIGN_OR_RETURN(const Trial trial, judge->Test(graph, Effort::kConfirm));
    const Verdict& verdict = trial.verdict;
    if (verdict.is_finding())
      return Invalid(file.string(), ": ", Name(verdict.kind), ": ", verdict.detail, "\n",
                     verdict.evidence, "\nrewritten:\n", dialect.PrintUnchecked(verdict.rewritten));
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
