#include "report/sarif.h"

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "base/json.h"
#include "base/text.h"
#include "base/version.h"
#include "report/markup.h"

namespace rwfuzz::report {
namespace {

// SARIF reads braces as placeholders, and [text](target) as a link.
Json PlainMessage(absl::string_view text) {
  return {{"text", absl::StrReplaceAll(text, {{"{", "{{"}, {"}", "}}"}, {"](", "] ("}})}};
}

Json ResultOf(const FindingRecord& record) {
  const Finding& finding = record.finding;
  const Json place = {
      {"artifactLocation",
       {{"uri", EscapeUri(record.reproducer().string())}, {"uriBaseId", "CAMPAIGN"}}},
      {"region", {{"startLine", 1}}}};
  return {{"ruleId", std::string(Name(finding.kind))},
          {"level", record.known ? "warning" : "error"},
          {"baselineState", record.known ? "unchanged" : "new"},
          {"message", PlainMessage(absl::StrCat(
                          finding.target, ": ",
                          DescribeFault(finding.kind, finding.culprit, finding.detail)))},
          {"locations", Json::array({{{"physicalLocation", place}}})},
          {"partialFingerprints", {{"rwfuzz/v1", finding.Id()}}},
          {"properties",
           {{"target", finding.target},
            {"culprit", finding.culprit},
            {"nodes", finding.nodes},
            {"hits", record.hits}}}};
}

}  // namespace

std::string Sarif(const Summary& summary, const Path& campaign) {
  Json results = Json::array();
  Json fixed = Json::array();
  std::set<FaultKind> kinds;
  for (const FindingRecord& record : summary.findings) {
    if (record.reproduces) kinds.insert(record.finding.kind);
    record.reproduces ? results.push_back(ResultOf(record)) : fixed.push_back(record.finding.Id());
  }
  Json rules = Json::array();
  for (const FaultKind kind : kinds) {
    rules.push_back(
        {{"id", std::string(Name(kind))},
         {"shortDescription", PlainMessage(absl::StrCat("The rewriter ", Headline(kind), "."))}});
  }
  std::error_code ignored;
  const Path base =
      std::filesystem::weakly_canonical(std::filesystem::absolute(campaign, ignored), ignored) / "";
  const Json run = {
      {"tool", {{"driver", {{"name", "rwfuzz"}, {"version", kVersion}, {"rules", rules}}}}},
      {"originalUriBaseIds", {{"CAMPAIGN", {{"uri", "file://" + EscapeUri(base.string())}}}}},
      {"results", results},
      {"properties", {{"fixed", fixed}}}};
  return Dump({{"version", "2.1.0"}, {"runs", Json::array({run})}}, 2);
}

}  // namespace rwfuzz::report
