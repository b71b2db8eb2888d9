#include "runners/llvm/log.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"

namespace rwfuzz {
namespace {

constexpr size_t kNamedFrames = 2;

// A frame reads "3  libLLVM.so 0x7f00 llvm::Function(int) + 54". Most of a pass's own functions are
// not exported, and have no name.
std::string NamedFrames(absl::string_view log) {
  std::vector<absl::string_view> frames;
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    const size_t address = line.find(" 0x0000");
    if (address == absl::string_view::npos || !absl::StrContains(line, " + ")) continue;
    line = line.substr(std::min(line.find(' ', address + 1), line.size() - 1) + 1);
    line = line.substr(0, line.find_first_of("(<"));
    if (absl::StrContains(line, "::") && !absl::StrContains(line, "llvm::sys::"))
      frames.push_back(line.substr(line.rfind(' ') + 1));
    if (frames.size() == kNamedFrames) break;
  }
  return absl::StrJoin(frames, " < ");
}

}  // namespace

absl::string_view LineAfter(absl::string_view log, absl::string_view marker) {
  const size_t at = log.find(marker);
  if (at == absl::string_view::npos) return "";
  log.remove_prefix(at + marker.size());
  return log.substr(0, log.find('\n'));
}

Verdict JudgeLlvmDeath(const Death& death) {
  Verdict verdict = JudgeDeath(death);
  if (verdict.kind != FaultKind::kCrash || !verdict.place.empty()) return verdict;
  // The stack dump follows the last words.
  const absl::string_view log = death.log;
  verdict = JudgeDeath(
      {death.wait_status, false,
       std::string(log.substr(0, std::min(log.find("PLEASE submit"), log.find("Stack dump"))))});
  verdict.place = NamedFrames(log);
  if (!verdict.place.empty())
    absl::StrAppend(&verdict.detail, " under ", verdict.place.substr(0, verdict.place.find(' ')));
  if (!log.empty()) verdict.evidence = death.log;
  return verdict;
}

std::string LlvmVersion(absl::string_view banner) {
  const absl::string_view rest = LineAfter(banner, "LLVM version ");
  return std::string(rest.substr(0, rest.find_first_of(" \r")));
}

}  // namespace rwfuzz
