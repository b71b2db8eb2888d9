#include "campaign/summary.h"

#include "campaign/stored_json.h"

namespace rwfuzz {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TargetStats, name, version, executions, valid,
                                                fired, inconclusive, unsupported, distinct,
                                                unconfirmed, coverage, corpus, seconds,
                                                search_seconds, target_seconds, triage_seconds,
                                                rules)

namespace {

struct Counts {
  std::vector<TargetStats> targets;
  std::map<std::string, int64_t> hits;  // By reproducer.
};

absl::StatusOr<Counts> CountsFromJson(const Json& json) {
  Counts counts = {nlohmann::json(json.at("targets")).get<std::vector<TargetStats>>()};
  for (const Json& finding : json.at("findings"))
    counts.hits[finding.at("reproducer")] = finding.at("hits");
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
          {"variants", variants}};
}

}  // namespace

Path FindingRecord::VariantFolder(size_t index) const {
  return index == 0 ? Path(folder) : Path(folder) / "variants" / std::to_string(index + 1);
}

std::string ToJsonText(const Summary& summary) {
  Json findings = Json::array();
  for (const FindingRecord& record : summary.findings) findings.push_back(ToJson(record));
  return Dump({{"format", kSummaryFormat},
               {"targets", Json(nlohmann::json(summary.targets))},
               {"findings", findings}},
              2);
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
    record.hits = std::max<int64_t>(counts.hits[record.reproducer()], 1);
    while (IsFolder(folder / record.VariantFolder(record.outlines.size()))) {
      RWFUZZ_ASSIGN_OR_RETURN(const Finding variant,
                              ReadFinding(folder / record.VariantFolder(record.outlines.size())));
      record.outlines.push_back(variant.outline);
    }
    summary.findings.push_back(std::move(record));
  }
  return summary;
}

}  // namespace rwfuzz
