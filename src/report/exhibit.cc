#include "report/exhibit.h"

#include "report/drawing.h"
#include "targets/registry.h"

namespace rwfuzz::report {
namespace {

// A larger drawing is slow to make, and no help.
constexpr size_t kMostDrawnNodes = 120;
constexpr size_t kMostShownBytes = 20'000;

std::string Shortened(std::string text) {
  if (text.size() > kMostShownBytes)
    text = text.substr(0, kMostShownBytes) + "\n[cut; the finding's folder has the rest]";
  return text;
}

class ExhibitLoader {
 public:
  void Load(const Path& folder, const Finding& finding, Exhibit& exhibit) {
    exhibit.evidence = Shortened(ReadFile(folder / kEvidenceFile).value_or(""));
    const absl::Status status = LoadPictures(folder, finding, exhibit);
    if (!status.ok()) exhibit.before.text = std::string(status.message());
  }

  void Draw(const Path& helpers) {
    std::vector<std::string> pictures = RenderDots(dots_, helpers);
    for (size_t i = 0; i < pictures.size(); ++i) drawn_[i]->svg = std::move(pictures[i]);
  }

 private:
  absl::Status LoadPictures(const Path& folder, const Finding& finding, Exhibit& exhibit) {
    RWFUZZ_ASSIGN_OR_RETURN(const Dialect* dialect, DialectOfFile(finding.program));
    RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Graph> functions,
                            dialect->Load(folder / finding.program));
    const Graph& before = functions.front();
    const std::string rewritten = ReadFile(folder / RewrittenFile(*dialect)).value_or("");
    const absl::StatusOr<Graph> after = dialect->Read(rewritten, {.original = &before});
    const bool is_text = dialect->extension() == dialect->text_extension();
    exhibit.before.text = Shortened(
        ReadFile(folder /
                 Path(finding.program).replace_extension(std::string(dialect->text_extension())))
            .value_or(dialect->Print(before)));
    if (!rewritten.empty())
      exhibit.after.text = Shortened(is_text ? rewritten : dialect->PrintUnchecked(rewritten));
    Queue(before, after.ok() ? *after : before, exhibit.before);
    if (after.ok()) Queue(*after, before, exhibit.after);
    return absl::OkStatus();
  }

  void Queue(const Graph& graph, const Graph& other, Picture& picture) {
    if (graph.nodes.size() > kMostDrawnNodes) return;
    dots_.push_back(ToDot(graph, NodesMissingFrom(other, graph)));
    drawn_.push_back(&picture);
  }

  std::vector<std::string> dots_;
  std::vector<Picture*> drawn_;
};

}  // namespace

std::vector<Exhibit> LoadExhibits(const Summary& summary, const Path& campaign,
                                  const Path& helpers) {
  std::vector<Exhibit> exhibits(summary.findings.size());
  ExhibitLoader loader;
  for (size_t i = 0; i < exhibits.size(); ++i)
    loader.Load(campaign / summary.findings[i].folder, summary.findings[i].finding, exhibits[i]);
  loader.Draw(helpers);
  return exhibits;
}

}  // namespace rwfuzz::report
