#include "campaign/campaign.h"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <deque>
#include <set>
#include <thread>

#include "absl/algorithm/container.h"
#include "base/hash.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "campaign/causes.h"
#include "campaign/cores.h"
#include "campaign/ledger.h"
#include "campaign/replay.h"
#include "campaign/search.h"
#include "campaign/seeds.h"
#include "campaign/target.h"
#include "coverage/mapping.h"

namespace rwfuzz {
namespace {

// What is being reduced when the time is up gets this much more, and then its confirmation.
constexpr double kGraceSeconds = 15;
// How long a job stays with one of several targets.
constexpr double kTurnSeconds = 0.5;
// What an execution counts as where the clock must not matter.
constexpr double kSecondsPerCountedRun = 0.005;
constexpr auto kProgressInterval = std::chrono::milliseconds(200);
constexpr double kSaveSeconds = 1;
constexpr int kSavesForEachOfCode = 10;
// Trying the motifs gets a quarter of the time, or this much.
constexpr double kLeastPreparationSeconds = 1;

class Campaign {
 public:
  Campaign(const CampaignOptions& options, const CampaignHooks& hooks)
      : options_(options), hooks_(hooks), jobs_(options.jobs) {}

  absl::StatusOr<Summary> Run() {
    RWFUZZ_RETURN_IF_ERROR(Prepare());
    clock_ = {};
    running_jobs_ = options_.jobs;
    {
      std::vector<std::jthread> threads;
      threads.reserve(jobs_.size());
      for (size_t job = 0; job < jobs_.size(); ++job)
        threads.emplace_back([this, job] { RunJob(job); });
      Supervise();
    }
    Account();
    AccountForCode();
    status_.Update(store_->Save());
    RWFUZZ_RETURN_IF_ERROR(status_);
    WarnOfUncheckedSeeds();
    return OwnSummary();
  }

 private:
  // A job and its workers take turns, which is a third faster on one core than across two. With
  // cores to spare, only the system knows which are free.
  absl::Span<const int> CoreOf(size_t job) const {
    return cores_.size() == jobs_.size() ? absl::MakeConstSpan(&cores_[job], 1)
                                         : absl::Span<const int>();
  }

  absl::StatusOr<std::vector<SharedGraph>> GivenSeeds(const Judge& judge) const {
    if (options_.corpus.empty()) return std::vector<SharedGraph>();
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<SharedGraph> seeds,
                            LoadSeeds(judge, options_.corpus, Warner()));
    if (seeds.empty())
      Warner()(
          absl::StrCat(options_.corpus.string(), " holds no ", judge.dialect().name(), " program"));
    return seeds;
  }

  // The bundled ones, and those that an earlier run left.
  absl::Status AddOwnSeeds(const std::string& name, const Judge& judge,
                           std::vector<SharedGraph>& seeds) const {
    std::vector<SharedGraph> own;
    if (options_.corpus.empty() && !options_.empty_corpus && !judge.is_aimed_among_switches()) {
      RWFUZZ_ASSIGN_OR_RETURN(
          own, LoadBundledSeeds(judge, name, options_.target_options.program_folder));
    }
    seeds.insert(seeds.end(), own.begin(), own.end());
    if (!IsFolder(store_->CorpusFolder(name))) return absl::OkStatus();
    RWFUZZ_ASSIGN_OR_RETURN(own, LoadOwnSeeds(judge, store_->CorpusFolder(name), Warner()));
    seeds.insert(seeds.end(), own.begin(), own.end());
    return absl::OkStatus();
  }

  Warning Warner() const {
    return hooks_.on_warning ? hooks_.on_warning : [](absl::string_view /*message*/) {};
  }

  absl::Status AddOwnMotifs(const Judge& judge, std::vector<Turn>& turns,
                            std::vector<SharedGraph>& seeds) const {
    const absl::StatusOr<std::vector<Motif>> own = OwnMotifsFor(judge, options_.motifs, Warner());
    // The folder may be for only some of the targets.
    if (absl::IsNotFound(own.status()) && options_.targets.size() > 1) {
      Warner()(own.status().message());
      return absl::OkStatus();
    }
    RWFUZZ_RETURN_IF_ERROR(own.status());
    for (Turn& turn : turns) Favour(*own, turn.motifs);
    for (const Motif& motif : *own)
      seeds.insert(seeds.begin(), std::make_shared<Graph>(motif.graph));
    return absl::OkStatus();
  }

  // Sees which of the target's earlier findings still reproduce.
  absl::Status Recall(const std::string& name, Judge& judge, std::vector<Sighting>& backlog) {
    for (const FindingRecord& record : store_->Snapshot().findings) {
      const Finding& finding = record.finding;
      if (finding.target != name) continue;
      const bool is_own =
          finding.defect == options_.target_options.defect && Concerns(finding, judge);
      RWFUZZ_ASSIGN_OR_RETURN(const bool rechecked,
                              is_own ? Recheck(judge, record, *store_, Warner(), backlog) : false);
      if (!rechecked) foreign_.insert(finding.Id());
    }
    return absl::OkStatus();
  }

  void WarnOfNoCoverage(const std::string& name, const absl::Status& reason) const {
    if (!absl::IsUnimplemented(reason))
      Warner()(absl::StrCat(name, ": going on without coverage of its code: ", reason.message()));
  }

  std::unique_ptr<Reached> PrepareCoverage(const std::string& name, Judge& judge) const {
    absl::StatusOr<CodeMap> map = options_.measures_coverage ? MapCode(judge) : CodeMap();
    if (!map.ok()) WarnOfNoCoverage(name, map.status());
    return std::make_unique<Reached>(std::move(map).value_or(CodeMap()));
  }

  absl::Status Share(const std::string& name, const std::string& given_as, Judge& judge) {
    const Stopwatch preparing;
    const auto has_prepared_enough = [&] {
      return preparing.Seconds() > std::max(kLeastPreparationSeconds, options_.seconds / 4) ||
             (hooks_.interrupted && hooks_.interrupted());
    };
    std::vector<Sighting> backlog;
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<Turn> turns,
                            PlanTurns(judge, has_prepared_enough, Warner(), backlog));
    std::vector<std::string> passes;
    for (const Turn& turn : turns)
      std::ranges::copy(turn.configuration.passes, std::back_inserter(passes));
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<SharedGraph> seeds, GivenSeeds(judge));
    if (!options_.motifs.empty()) RWFUZZ_RETURN_IF_ERROR(AddOwnMotifs(judge, turns, seeds));
    const size_t given = seeds.size();
    RWFUZZ_RETURN_IF_ERROR(AddOwnSeeds(name, judge, seeds));
    RWFUZZ_RETURN_IF_ERROR(Recall(name, judge, backlog));
    const TriageOptions triage = {.target = name,
                                  .given_as = given_as,
                                  .target_options = options_.target_options,
                                  .should_stop = [this] { return IsPast(kGraceSeconds); },
                                  .is_out_of_time = [this] { return IsPast(kGraceSeconds / 2); },
                                  .has_enough = [this] { return stopping_ && !interrupted_; },
                                  .heeds_clock = !options_.runs.has_value(),
                                  .on_finding = std::bind_front(&Campaign::OnFinding, this)};
    shared_.emplace_back(
        new SharedSearch{name, std::move(turns),
                         Corpus(judge.dialect(), store_->CorpusFolder(name), std::move(seeds),
                                given, judge.description().has_coverage),
                         Triage(*store_, triage), *store_, options_.feedback, hooks_.on_pass,
                         [this] { return IsPast(0); }, std::move(backlog),
                         options_.runs.has_value(), PrepareCoverage(name, judge)});
    store_->UpdateStats(name, [&](TargetStats& stats) {
      stats.version = judge.description().version;
      stats.passes = passes;
      for (const std::string& rule : judge.description().rules) stats.rules.emplace(rule, 0);
      earlier_seconds_ += stats.seconds;
      earlier_executions_ += stats.executions;
    });
    return absl::OkStatus();
  }

  // Everything that can be wrong with the options shows before the folder is touched.
  absl::Status Prepare() {
    for (const Path& folder : {options_.corpus, options_.motifs}) {
      if (!folder.empty()) RWFUZZ_RETURN_IF_ERROR(ListFiles(folder).status());
    }
    Summary known;
    if (!options_.known.empty()) {
      RWFUZZ_ASSIGN_OR_RETURN(known, ReadExistingCampaign(options_.known));
    }
    std::vector<std::unique_ptr<Judge>> judges;
    for (const std::string& name : options_.targets) {
      RWFUZZ_ASSIGN_OR_RETURN(const Rewriter description,
                              DescribeTarget(name, options_.target_options));
      if (absl::c_linear_search(names_, description.name))
        return Invalid("two targets are named ", description.name);
      names_.push_back(description.name);
      for (int job = 0; job < options_.jobs; ++job) {
        const ScopedAffinity inherited(CoreOf(job));
        RWFUZZ_ASSIGN_OR_RETURN(judges.emplace_back(), OpenJudge(name, options_.target_options));
        RWFUZZ_RETURN_IF_ERROR(judges.back()->PrepareSearch());
      }
    }
    RWFUZZ_ASSIGN_OR_RETURN(store_, Store::Open(options_.out));
    RWFUZZ_RETURN_IF_ERROR(CloseEarlierRuns(options_.out, store_->Snapshot()));
    for (const FindingRecord& record : known.findings)
      RWFUZZ_RETURN_IF_ERROR(store_->Remember(options_.known, record));
    for (size_t i = 0; i < judges.size(); ++i) {
      const size_t job = i % jobs_.size();
      if (job == 0)
        RWFUZZ_RETURN_IF_ERROR(
            Share(names_[i / jobs_.size()], options_.targets[i / jobs_.size()], *judges[i]));
      // A resumed campaign must not make the same programs again.
      jobs_[job].emplace_back(*shared_.back(), std::move(judges[i]),
                              StableHash(options_.seed, i, earlier_executions_));
      if (const absl::Status attached = jobs_[job].back().AttachMeter(); !attached.ok() && job == 0)
        WarnOfNoCoverage(shared_.back()->target, attached);
    }
    return store_->Save();
  }

  bool IsPast(double overtime) const {
    return interrupted_ || clock_.Seconds() >= options_.seconds + overtime;
  }

  double Age() const { return earlier_seconds_ + clock_.Seconds(); }

  // As many of the `wanted` as the campaign has left.
  int64_t TakeExecutions(int64_t wanted, double overtime = 0) {
    if (stopping_ || IsPast(overtime)) return 0;
    if (!options_.runs) return wanted;
    return std::clamp<int64_t>(*options_.runs - started_.fetch_add(wanted), 0, wanted);
  }

  // The user's seeds come first, and get some time past the end.
  absl::Status CheckGivenSeeds(Search& search) {
    while (const SharedGraph seed = search.shared().corpus.NextGivenSeed()) {
      if (TakeExecutions(1, kGraceSeconds / 2) == 0) break;
      RWFUZZ_RETURN_IF_ERROR(search.CheckSeed(*seed, Age()));
    }
    return absl::OkStatus();
  }

  // Each target's backlog is one job's.
  absl::Status ClearBacklogs(size_t job) {
    for (size_t target = job; target < jobs_[job].size(); target += jobs_.size())
      RWFUZZ_RETURN_IF_ERROR(jobs_[job][target].ClearBacklog(Age()));
    return absl::OkStatus();
  }

  void WarnOfUncheckedSeeds() const {
    for (const auto& shared : shared_) {
      const size_t given = shared->corpus.given();
      if (shared->checked_seeds == given) continue;
      Warner()(absl::StrCat(shared->target, ": the run ended with ", given - shared->checked_seeds,
                            " of your ", Counted(given, "program"), " unchecked"));
    }
  }

  void RunJob(size_t job) {
    const ScopedAffinity pinned(CoreOf(job));
    std::deque<Search>& searches = jobs_[job];
    std::vector<double> spent(searches.size());
    size_t turn = job % searches.size();
    absl::Status status;
    for (size_t i = 0; i < searches.size() && status.ok(); ++i)
      status = CheckGivenSeeds(searches[i]);
    while (status.ok()) {
      const int64_t count = TakeExecutions(static_cast<int64_t>(searches[turn].batch_size()));
      const Stopwatch step;
      if (count > 0) status = searches[turn].Step(count, Age());
      // After a step, so that even the shortest run searches.
      if (status.ok()) status = ClearBacklogs(job);
      if (count == 0) break;
      // With --runs the turns go by executions, so that a seed repeats the whole campaign.
      spent[turn] +=
          options_.runs ? static_cast<double>(count) * kSecondsPerCountedRun : step.Seconds();
      const auto neglected = std::ranges::min_element(spent);
      if (spent[turn] > *neglected + kTurnSeconds) turn = neglected - spent.begin();
    }
    const std::lock_guard lock(mutex_);
    status_.Update(status);
    stopping_ = stopping_ || !status.ok();
    --running_jobs_;
    job_ended_.notify_all();
  }

  void OnFinding(const Finding& finding, bool is_new, const std::string& debug_command) {
    const std::lock_guard lock(mutex_);
    foreign_.erase(finding.Id());
    // Most of a long run's reductions end in a signature that is there already.
    if (!is_new && !options_.stop_on_finding) return;
    const Summary summary = store_->Snapshot();
    const auto is_it = [&](const FindingRecord* record) {
      return record->finding.Id() == finding.Id();
    };
    for (const Cause& cause : CausesOf(summary)) {
      if (cause.status != Cause::Status::kNew || std::ranges::none_of(cause.findings, is_it))
        continue;
      // One that never came again gives nothing to work with, and a better one may follow.
      const bool never_repeated = finding.repeats.runs > 0 && finding.repeats.failed == 0;
      stopping_ = stopping_ || (options_.stop_on_finding && !never_repeated);
      if (is_new && cause.findings.size() == 1 && hooks_.on_new_cause)
        hooks_.on_new_cause(finding, debug_command);
    }
  }

  void Supervise() {
    std::unique_lock lock(mutex_);
    double saved_at = 0;
    int saves = 0;
    while (!job_ended_.wait_for(lock, kProgressInterval, [this] { return running_jobs_ == 0; })) {
      interrupted_ = hooks_.interrupted && hooks_.interrupted();
      Account();
      if (clock_.Seconds() - saved_at >= kSaveSeconds) {
        saved_at = clock_.Seconds();
        if (++saves % kSavesForEachOfCode == 0) AccountForCode();
        status_.Update(store_->Save());
      }
      stopping_ = stopping_ || interrupted_ || !status_.ok();
      if (hooks_.on_progress) hooks_.on_progress(OwnSummary(), clock_.Seconds());
    }
  }

  // Brings the figures that no single execution changes up to date.
  void Account() {
    const double now = clock_.Seconds();
    const double share =
        (now - std::exchange(accounted_seconds_, now)) / static_cast<double>(shared_.size());
    for (const auto& shared : shared_) {
      store_->UpdateStats(shared->target, [&](TargetStats& stats) {
        stats.seconds += share;
        stats.NoteCoverage(earlier_seconds_ + now, shared->corpus.coverage());
        stats.corpus = shared->corpus.size();
      });
    }
  }

  void AccountForCode() {
    for (const auto& shared : shared_) {
      CodeCoverage code = shared->reached->Summary();
      if (code.reached > 0)
        store_->UpdateStats(shared->target,
                            [&](TargetStats& stats) { stats.code = std::move(code); });
    }
  }

  Summary OwnSummary() const {
    Summary summary = store_->Snapshot();
    const auto foreign = [this](const std::string& target) {
      return !absl::c_linear_search(names_, target);
    };
    std::erase_if(summary.targets, [&](const TargetStats& stats) { return foreign(stats.name); });
    std::erase_if(summary.findings, [&](const FindingRecord& record) {
      return foreign(record.finding.target) || foreign_.contains(record.finding.Id());
    });
    return summary;
  }

  const CampaignOptions& options_;
  const CampaignHooks& hooks_;
  const std::vector<int> cores_ = AllowedCores();

  std::vector<std::string> names_;  // By target.
  std::unique_ptr<Store> store_;
  std::vector<std::unique_ptr<SharedSearch>> shared_;  // By target.
  std::vector<std::deque<Search>> jobs_;               // By job, then by target.
  Stopwatch clock_;
  double earlier_seconds_ = 0;
  int64_t earlier_executions_ = 0;
  double accounted_seconds_ = 0;
  std::atomic<bool> stopping_ = false;
  std::atomic<bool> interrupted_ = false;
  std::atomic<int64_t> started_ = 0;

  std::mutex mutex_;  // Guards what follows, and the hooks.
  std::condition_variable job_ended_;
  int running_jobs_ = 0;
  // Earlier findings of these targets that this run cannot judge, such as those of another defect.
  std::set<std::string> foreign_;
  absl::Status status_;
};

}  // namespace

absl::StatusOr<Summary> RunCampaign(const CampaignOptions& options, const CampaignHooks& hooks) {
  return Campaign(options, hooks).Run();
}

}  // namespace rwfuzz
