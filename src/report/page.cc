#include "report/page.h"

#include "absl/strings/str_join.h"
#include "base/embedded_file.h"
#include "base/text.h"
#include "base/version.h"
#include "report/health.h"
#include "report/markup.h"

namespace rwfuzz {

// Generated from page.css.
absl::Span<const EmbeddedFile> ReportStyle();

namespace report {
namespace {

std::string Badge(const FindingRecord& record) {
  const char* status = !record.reproduces ? "fixed" : record.known ? "known" : "new";
  return absl::StrCat("<span class=\"badge ", status, "\">", status, "</span>");
}

std::string Block(absl::string_view text) {
  return absl::StrCat("<pre>", EscapeHtml(text), "</pre>\n");
}

std::string FindingsTable(absl::Span<const FindingRecord> records) {
  std::string html =
      "<div class=\"wide\"><table "
      "class=\"findings\"><tr><th>Status<th>Target<th>Kind<th>Culprit<th class=\"number\">Nodes<th "
      "class=\"number\">Hits<th>What happens\n";
  for (const FindingRecord& record : records) {
    const Finding& finding = record.finding;
    absl::StrAppend(&html, "<tr><td>", Badge(record), "<td>", EscapeHtml(finding.target),
                    "<td><a href=\"#", finding.Id(), "\">", Name(finding.kind), "</a><td>",
                    EscapeHtml(finding.culprit.empty() ? finding.defect
                                                       : absl::StrJoin(finding.culprit, " + ")),
                    "<td class=\"number\">", finding.nodes, "<td class=\"number\">", record.hits,
                    "<td class=\"detail\">", EscapeHtml(OneLine(finding.detail, 110)), "\n");
  }
  return html + "</table></div>\n";
}

std::string Figure(absl::string_view caption, const Picture& picture) {
  const std::string body =
      picture.text.empty()  ? "<p class=\"quiet\">The target gave no program back.</p>"
      : picture.svg.empty() ? Block(picture.text)
                            : absl::StrCat("<div class=\"graph\">", picture.svg,
                                           "</div><details><summary>As text</summary>",
                                           Block(picture.text), "</details>");
  return absl::StrCat("<figure><figcaption>", caption, "</figcaption>", body, "</figure>\n");
}

std::string FindingSection(const FindingRecord& record, const FindingView& view) {
  const Finding& finding = record.finding;
  std::vector<std::string> replay = {"rwfuzz"};
  replay.insert(replay.end(), finding.replay.begin(), finding.replay.end());
  replay.push_back(record.reproducer());
  const std::string culprit =
      finding.culprit.empty() ? "" : " in " + absl::StrJoin(finding.culprit, " + ");
  return absl::StrCat(
      "<section id=\"", finding.Id(), "\"><h3>", Badge(record), " ",
      EscapeHtml(absl::StrCat(finding.target, ": ", Name(finding.kind), culprit)), "</h3>\n<p>",
      EscapeHtml(finding.detail + finding.Caveat()), "</p>\n<p class=\"quiet\">",
      Counted(finding.nodes, "node"), ", ", Counted(record.hits, "hit"), ", ",
      Counted(record.outlines.size(), "reproducer"),
      finding.tool_version.empty() ? "" : ", version " + EscapeHtml(finding.tool_version),
      ". <a href=\"", EscapeUri(record.reproducer().string()), "\">",
      EscapeHtml(record.reproducer().string()), "</a></p>\n<div class=\"pair\">",
      Figure("Before the rewrite", view.before), Figure("After the rewrite", view.after),
      "</div>\n<h4>Evidence</h4>", Block(view.evidence),
      "<h4>Replay, in the campaign's folder</h4>",
      Block(finding.replay.empty() ? ShellCommand({"sh", record.folder + "/replay.sh"})
                                   : ShellCommand(replay)),
      "</section>\n");
}

}  // namespace

std::string Page(const Summary& summary, absl::Span<const FindingView> views) {
  std::string html = absl::StrCat(
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n<meta name=\"viewport\" "
      "content=\"width=device-width, initial-scale=1\">\n"
      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src "
      "'unsafe-inline'\">\n<title>rwfuzz: ",
      Tally(summary), "</title>\n<style>\n", ReportStyle()[0].contents,
      "</style></head>\n<body><h1>rwfuzz: ", Tally(summary),
      "</h1>\n<nav><a href=\"#findings\">Findings</a> <a href=\"#health\">Health</a></nav>\n<h2 "
      "id=\"findings\">Findings</h2>\n");
  absl::StrAppend(&html,
                  summary.findings.empty()
                      ? "<p>None.</p>\n"
                      : FindingsTable(summary.findings) +
                            "<p class=\"quiet\">A known finding was in an earlier campaign. A "
                            "fixed one no longer reproduces. In the drawings, the nodes that the "
                            "rewrite changed are <span class=\"mark\">marked</span>.</p>\n");
  for (size_t i = 0; i < views.size(); ++i) html += FindingSection(summary.findings[i], views[i]);
  return absl::StrCat(html, HealthSection(summary), "<footer class=\"quiet\">rwfuzz ", kVersion,
                      "</footer></body></html>\n");
}

}  // namespace report
}  // namespace rwfuzz
