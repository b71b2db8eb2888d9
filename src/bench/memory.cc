// Whether a long run's memory grows.
#include <unistd.h>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "bench/figures.h"

namespace rwfuzz::bench {
namespace {

// The run is compared with this first part of it.
constexpr double kEarlyShare = 0.1;

// Empty for a process that has ended.
std::vector<std::string> WordsOf(const Path& file) {
  return absl::StrSplit(ReadFile(file).value_or(""), ' ', absl::SkipWhitespace());
}

double ResidentMegabytes(const Path& process) {
  const std::vector<std::string> sizes = WordsOf(process / "statm");
  double pages = 0;
  return sizes.size() > 1 && absl::SimpleAtod(sizes[1], &pages) ? pages * getpagesize() / 1e6 : 0;
}

double LargestDescendant(const Path& process) {
  double largest = 0;
  for (const Path& thread : ListEntries(process / "task")) {
    for (const std::string& number : WordsOf(thread / "children")) {
      const Path child = Path("/proc") / number;
      largest = std::max({largest, ResidentMegabytes(child), LargestDescendant(child)});
    }
  }
  return largest;
}

// Workers are restarted now and then, so only their peaks can be compared.
struct Peaks {
  double worker = 0;
  double search = 0;

  Json ToJson() const { return {{"worker_megabytes", worker}, {"rwfuzz_megabytes", search}}; }
};

}  // namespace

absl::Status MeasureMemory(const std::string& target, const Options& options,
                           const Report& report) {
  const double early_seconds = kEarlyShare * options.memory_seconds;
  Peaks early;
  Peaks whole;
  const auto sample = [&](const Summary& /*summary*/, double seconds) {
    whole = {std::max(whole.worker, LargestDescendant("/proc/self")),
             std::max(whole.search, ResidentMegabytes("/proc/self"))};
    if (seconds <= early_seconds || early.search == 0) early = whole;
  };
  RWFUZZ_ASSIGN_OR_RETURN(const Summary summary,
                          RunAfresh(CampaignOn(target, options, options.memory_seconds), options,
                                    {.on_progress = sample}));
  const TargetStats& stats = summary.targets[0];
  report(
      {absl::StrFormat("%s: a worker peaks at %.0f MB in %.0f s and at %.0f MB in %.0f s, rwfuzz "
                       "at %.0f and %.0f MB; %d executions",
                       stats.name, early.worker, early_seconds, whole.worker,
                       options.memory_seconds, early.search, whole.search, stats.executions),
       {{"target", stats.name},
        {"executions", stats.executions},
        {"first_tenth", early.ToJson()},
        {"whole_run", whole.ToJson()}}});
  return absl::OkStatus();
}

}  // namespace rwfuzz::bench
