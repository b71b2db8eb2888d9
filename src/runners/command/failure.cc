#include "runners/command/failure.h"

#include <sys/wait.h>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "runners/llvm/log.h"

namespace rwfuzz {
namespace {

constexpr size_t kTellingLines = 2;
constexpr int kShellSignalBase = 128;

// UBSan reports after a place in the source, and by default goes on.
bool HasSanitizerReport(absl::string_view log) {
  const size_t undefined = log.find(": runtime error: ");
  return (undefined != absl::string_view::npos && undefined > 0 &&
          absl::ascii_isdigit(log[undefined - 1])) ||
         (absl::StrContains(log, "SUMMARY: ") && absl::StrContains(log, "Sanitizer: "));
}

// A wrapper script hands on its program's signal as an exit status.
int WithoutShell(int wait_status) {
  const int signal = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) - kShellSignalBase : 0;
  const bool fatal = signal == SIGSEGV || signal == SIGABRT || signal == SIGBUS ||
                     signal == SIGFPE || signal == SIGILL;
  return fatal ? signal : wait_status;
}

Verdict RejectionOf(const Death& end) {
  std::vector<absl::string_view> lines = absl::StrSplit(end.log, '\n');
  std::erase_if(lines, [](absl::string_view line) {
    return std::ranges::none_of(line, absl::ascii_isalpha);
  });
  if (lines.empty())
    return Fault(
        FaultKind::kRejected,
        absl::StrCat("it exits with status ", WEXITSTATUS(end.wait_status), " and no message"));
  // A compiler follows its error with notes and the source line.
  const auto error = std::ranges::find_if(
      lines, [](absl::string_view line) { return absl::StrContains(line, "error: "); });
  Verdict verdict = Fault(FaultKind::kRejected, error != lines.end() ? *error : lines.back());
  if (lines.size() > kTellingLines) lines.erase(lines.begin(), lines.end() - kTellingLines);
  verdict.symptom = absl::StrJoin(lines, " / ", [](std::string* out, absl::string_view line) {
    *out += NormalizeMessage(line);
  });
  verdict.evidence = end.log;
  return verdict;
}

}  // namespace

std::optional<Verdict> JudgeFailure(const Launch& launch) {
  Death end = launch.end;
  end.wait_status = WithoutShell(end.wait_status);
  if (end.hung || WIFSIGNALED(end.wait_status) || HasSanitizerReport(end.log)) {
    Verdict verdict = JudgeLlvmDeath(end);
    if (verdict.kind == FaultKind::kSanitizer) verdict.kind = FaultKind::kCrash;
    return verdict;
  }
  if (end.wait_status != 0) return RejectionOf(end);
  if (!launch.output.empty()) return std::nullopt;
  Verdict verdict = Fault(FaultKind::kRejected, "it exits with status 0 and writes no program");
  verdict.evidence += end.log;
  return verdict;
}

}  // namespace rwfuzz
