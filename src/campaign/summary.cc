#include "campaign/summary.h"

#include <cmath>

#include "base/text.h"
#include "campaign/causes.h"
#include "campaign/stored_json.h"

namespace rwfuzz {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(PartCoverage, name, total, reached,
                                                functions_never_entered, lines_never_run)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CodeCoverage, unit, total, reached, parts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TargetStats, name, version, executions, valid,
                                                fired, inconclusive, unsupported, distinct,
                                                distinct_nodes, unconfirmed, set_aside, coverage,
                                                corpus, seconds, search_seconds, target_seconds,
                                                triage_seconds, rules, passes, history, code)

namespace {

struct Counts {
  std::vector<TargetStats> targets;
  // By reproducer, with only what summary.json adds to a finding's folder.
  std::map<std::string, FindingRecord> records;
};

absl::StatusOr<Counts> CountsFromJson(const Json& json) {
  Counts counts = {nlohmann::json(json.at("targets")).get<std::vector<TargetStats>>()};
  for (const bool reproduces : {true, false}) {
    for (const Json& finding :
         reproduces ? json.at("findings") : json.value("fixed", Json::array())) {
      counts.records[finding.at("reproducer")] = {.hits = finding.at("hits"),
                                                  .known = finding.value("known", false),
                                                  .reproduces = reproduces};
    }
  }
  return counts;
}

Json ToJson(const FindingRecord& record) {
  const Finding& finding = record.finding;
  Json variants = Json::array();
  for (size_t index = 1; index < record.outlines.size(); ++index) {
    variants.push_back((record.VariantFolder(index) / finding.program).string());
  }
  return {{"target", finding.target},
          {"kind", std::string(Name(finding.kind))},
          {"signature", finding.signature},
          {"culprit", finding.culprit},
          {"nodes", finding.nodes},
          {"hits", record.hits},
          {"seconds_to_find", finding.seconds_to_find},
          {"reproducer", record.reproducer().string()},
          {"defect", finding.defect},
          {"detail", finding.detail},
          {"motif", finding.motif},
          {"variants", variants},
          {"known", record.known},
          {"confirmed", finding.confirmed},
          {"unsteady", finding.repeats.unsteady()},
          {"repeats", {{"failed", finding.repeats.failed}, {"runs", finding.repeats.runs}}}};
}

Json ToJson(const Cause& cause) {
  const Finding& lead = cause.lead().finding;
  Json signatures = Json::array();
  Json reproducers = Json::array();
  for (const FindingRecord* record : cause.findings) {
    signatures.push_back(record->finding.signature);
    reproducers.push_back(record->reproducer().string());
  }
  Json needs = Json::array();
  for (const Need& need : lead.needs.value_or(std::vector<Need>())) {
    if (!need.text.empty()) needs.push_back(need.text);
  }
  return {{"id", cause.id},
          {"target", lead.target},
          {"title", lead.Title()},
          {"severity", Name(cause.severity)},
          {"kind", std::string(Name(lead.kind))},
          {"culprit", lead.culprit},
          {"needs", needs},
          {"known", cause.status == Cause::Status::kKnown},
          {"hits", cause.hits},
          {"signatures", signatures},
          {"reproducers", reproducers}};
}

}  // namespace

Path FindingRecord::VariantFolder(size_t index) const {
  return index == 0 ? Path(folder) : Path(folder) / "variants" / std::to_string(index + 1);
}

void TargetStats::NoteCoverage(double age, int64_t reached) {
  // Samples lie ever further apart, so that a night's are about a hundred.
  constexpr double kSpacing = 1.1;
  coverage = reached;
  if (history.size() >= 2 && history.back().first < kSpacing * history[history.size() - 2].first)
    history.pop_back();
  history.emplace_back(std::round(age * 10) / 10, reached);
}

void TargetStats::NoteRuling(Ruling ruling) {
  constexpr int kWindow = 200;
  recent_runs = std::min(recent_runs + 1, kWindow);
  recently_refused += ((ruling == Ruling::kUnsupported ? 1 : 0) - recently_refused) / recent_runs;
  inconclusive += ruling == Ruling::kInconclusive ? 1 : 0;
  unsupported += ruling == Ruling::kUnsupported ? 1 : 0;
}

bool TargetStats::RefusesMost() const {
  constexpr int kEnoughToTell = 20;
  return recent_runs >= kEnoughToTell && recently_refused > 0.5;
}

std::string ToJsonText(const Summary& summary) {
  Json findings = Json::array();
  Json fixed = Json::array();
  Json causes = Json::array();
  std::map<const FindingRecord*, bool> known;
  for (const Cause& cause : CausesOf(summary)) {
    if (cause.status != Cause::Status::kFixed) causes.push_back(ToJson(cause));
    for (const FindingRecord* record : cause.findings)
      known[record] = cause.status == Cause::Status::kKnown;
  }
  for (const FindingRecord& record : summary.findings) {
    Json json = ToJson(record);
    json["known"] = record.known || known[&record];
    (record.reproduces ? findings : fixed).push_back(std::move(json));
  }
  return Dump({{"format", kSummaryFormat},
               {"targets", Json(nlohmann::json(summary.targets))},
               {"causes", causes},
               {"findings", findings},
               {"fixed", fixed}},
              2);
}

std::string ToJsonText(const CodeCoverage& coverage) {
  return Dump(Json(nlohmann::json(coverage)));
}

absl::StatusOr<Summary> ReadCampaign(const Path& folder) {
  Counts counts;
  if (const Path file = folder / "summary.json"; IsFile(file)) {
    RWFUZZ_ASSIGN_OR_RETURN(counts, ReadStoredJson<Counts>(file, kSummaryFormat, CountsFromJson));
  }
  Summary summary = {std::move(counts.targets)};
  for (const Path& entry : ListEntries(folder / "findings")) {
    if (!IsFolder(entry)) continue;
    FindingRecord record = {.folder = "findings" / entry.filename()};
    RWFUZZ_ASSIGN_OR_RETURN(record.finding, ReadFinding(entry));
    record.finding.generation = static_cast<int>(
        NumberAfter(entry.filename().native(), record.finding.Id() + "-").value_or(1));
    const FindingRecord& counted =
        counts.records.try_emplace(record.reproducer(), FindingRecord{.hits = 1}).first->second;
    record.hits = counted.hits;
    record.known = counted.known;
    record.reproduces = counted.reproduces;
    while (IsFolder(folder / record.VariantFolder(record.outlines.size()))) {
      RWFUZZ_ASSIGN_OR_RETURN(const Finding variant,
                              ReadFinding(folder / record.VariantFolder(record.outlines.size())));
      record.outlines.push_back(variant.outline);
    }
    summary.findings.push_back(std::move(record));
  }
  std::ranges::sort(summary.findings, {}, &FindingRecord::Order);
  return summary;
}

absl::StatusOr<Summary> ReadExistingCampaign(const Path& folder) {
  if (IsFile(folder / "summary.json") || IsFolder(folder / "findings")) return ReadCampaign(folder);
  return Invalid(folder.string(), IsFolder(folder) || IsFile(folder)
                                      ? ": it is no campaign, since it has no summary.json"
                                      : ": No such file or directory");
}

}  // namespace rwfuzz
