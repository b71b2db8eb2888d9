// How many programs the search gets through.
#include "absl/strings/str_format.h"
#include "base/text.h"
#include "bench/figures.h"
#include "campaign/cores.h"
#include "campaign/ledger.h"
#include "campaign/target.h"

namespace rwfuzz::bench {
namespace {

// Enough for each of many passes to get whole batches.
constexpr size_t kLargestSample = 20'000;
// A sample is at most this part of the run, so that timing it takes less time than the run did.
constexpr size_t kRunsPerSampled = 6;
constexpr int kRepeats = 3;
// A real compiler's first findings come all at once. This time, or half of a shorter run, is left
// out.
constexpr double kWarmUpSeconds = 60;

using ByConfiguration = std::map<Configuration, std::vector<Graph>>;

// An even sample of a stream of programs.
class Sample {
 public:
  void Offer(const Graph& graph, const Configuration& configuration) {
    if (++offered_ <= kLargestSample) {
      programs_.emplace_back(configuration, graph);
    } else if (const size_t place = random_.Index(offered_); place < kLargestSample) {
      programs_[place] = {configuration, graph};
    }
  }

  ByConfiguration Take() && {
    random_.Shuffle(programs_);
    programs_.resize(std::min(programs_.size(), offered_ / kRunsPerSampled + 1));
    ByConfiguration groups;
    for (auto& [configuration, graph] : programs_)
      groups[configuration].push_back(std::move(graph));
    return groups;
  }

 private:
  Random random_{1};
  size_t offered_ = 0;
  std::vector<std::pair<Configuration, Graph>> programs_;
};

// Zero for a target that is no compiler of its own.
absl::StatusOr<double> RateAlone(const std::string& name, const ByConfiguration& sample,
                                 const Options& options) {
  if (sample.empty()) return 0;
  RWFUZZ_ASSIGN_OR_RETURN(const auto target, OpenJudge(name, options.target_options));
  double count = 0;
  double total = 0;
  for (const auto& [configuration, graphs] : sample) {
    target->Choose(configuration);
    double fastest = INFINITY;
    for (int repeat = 0; repeat < kRepeats; ++repeat) {
      RWFUZZ_ASSIGN_OR_RETURN(const double seconds, target->TimeAlone(graphs));
      fastest = std::min(fastest, seconds);
    }
    count += static_cast<double>(graphs.size());
    total += fastest;
  }
  return total > 0 ? count / total : 0;
}

TargetStats Since(const TargetStats& earlier, TargetStats stats) {
  for (const auto& [name, count] : kSummedCounts) stats.*count -= earlier.*count;
  for (const auto& [name, time] : kSummedTimes) stats.*time -= earlier.*time;
  return stats;
}

Row Describe(const TargetStats& stats, double alone) {
  const double executions = static_cast<double>(stats.executions) / stats.search_seconds;
  const double distinct = static_cast<double>(stats.distinct) / stats.search_seconds;
  const double all_seconds = stats.search_seconds + stats.triage_seconds;
  Row row = {absl::StrFormat("%s %s: %.0f executions/s, %.0f distinct valid graphs/s, %s of the "
                             "search inside the target; triage took %s of the time",
                             stats.name, stats.version, executions, distinct,
                             Percentage(stats.target_seconds, stats.search_seconds),
                             Percentage(stats.triage_seconds, all_seconds)),
             {{"target", stats.name},
              {"version", stats.version},
              {"executions_per_second", executions},
              {"distinct_graphs_per_second", distinct},
              {"share_in_target", stats.target_seconds / stats.search_seconds},
              {"share_in_triage", stats.triage_seconds / all_seconds}}};
  if (alone == 0) return row;
  const double with_triage = static_cast<double>(stats.distinct) / all_seconds;
  absl::StrAppendFormat(
      &row.text, "\n  alone: %.0f graphs/s; the search reaches %s of that, and %s with triage",
      alone, Percentage(distinct, alone), Percentage(with_triage, alone));
  row.json["alone_graphs_per_second"] = alone;
  row.json["share_of_alone"] = with_triage / alone;
  return row;
}

}  // namespace

absl::Status MeasureThroughput(const std::string& target, const Options& options,
                               const Report& report) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path fuzzer, FuzzerOf(target, options.target_options));
  const bool is_compiler = fuzzer.empty();
  const double warm_up = is_compiler ? std::min(kWarmUpSeconds, options.seconds / 2) : 0;
  Sample sample;
  TargetStats warmed_up;
  const CampaignHooks hooks = {.on_progress =
                                   [&](const Summary& so_far, double seconds) {
                                     if (seconds <= warm_up) warmed_up = so_far.targets[0];
                                   },
                               .on_pass =
                                   [&](const Graph& graph, const Configuration& configuration) {
                                     if (is_compiler) sample.Offer(graph, configuration);
                                   }};
  RWFUZZ_ASSIGN_OR_RETURN(const Summary summary,
                          RunAfresh(CampaignOn(target, options, options.seconds), options, hooks));
  RWFUZZ_ASSIGN_OR_RETURN(const double alone, RateAlone(target, std::move(sample).Take(), options));
  const TargetStats& whole = summary.targets[0];
  report(Describe(whole.distinct > warmed_up.distinct ? Since(warmed_up, whole) : whole, alone));
  return absl::OkStatus();
}

absl::Status MeasureJobs(const std::string& target, const Options& options, const Report& report) {
  CampaignOptions campaign = CampaignOn(target, options, options.seconds);
  std::string name;
  std::vector<double> rates;
  const std::vector<int> cores = AllowedCores();
  for (campaign.jobs = 1; campaign.jobs <= 2; ++campaign.jobs) {
    // One core for each job.
    const ScopedAffinity limited(absl::MakeConstSpan(cores).subspan(0, campaign.jobs));
    RWFUZZ_ASSIGN_OR_RETURN(const Summary summary, RunAfresh(campaign, options));
    const TargetStats& stats = summary.targets[0];
    name = stats.name;
    rates.push_back(static_cast<double>(stats.distinct) / stats.seconds);
  }
  report(
      {absl::StrFormat("%s: %.0f distinct valid graphs/s with two jobs, %.0f with one: %.2f times",
                       name, rates[1], rates[0], rates[1] / rates[0]),
       {{"target", name},
        {"one_job_graphs_per_second", rates[0]},
        {"two_jobs_graphs_per_second", rates[1]}}});
  return absl::OkStatus();
}

}  // namespace rwfuzz::bench
