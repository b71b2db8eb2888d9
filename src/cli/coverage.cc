#include <iostream>

#include "absl/strings/str_format.h"
#include "base/text.h"
#include "campaign/corpus.h"
#include "campaign/seeds.h"
#include "campaign/target.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "coverage/mapping.h"
#include "coverage/meter.h"

namespace rwfuzz::cli {
namespace {

absl::StatusOr<std::vector<SharedGraph>> ProgramsAt(const Judge& judge, const Path& path) {
  if (IsFolder(path)) {
    RWFUZZ_ASSIGN_OR_RETURN(const std::vector<Path> files, ListFiles(path));
    const auto load = std::ranges::all_of(files, IsCorpusFile) ? LoadOwnSeeds : LoadSeeds;
    RWFUZZ_ASSIGN_OR_RETURN(std::vector<SharedGraph> programs, load(judge, path, Complain));
    if (programs.empty())
      return Invalid(path.string(), ": it holds no ", judge.dialect().name(), " program");
    return programs;
  }
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<Graph> functions, LoadFor(judge.runner(), path));
  std::vector<SharedGraph> programs;
  programs.reserve(functions.size());
  for (Graph& function : functions)
    programs.push_back(std::make_shared<Graph>(std::move(function)));
  return programs;
}

// A user's file is run as `check` would run it, and a corpus in every turn.
absl::StatusOr<std::map<Configuration, std::vector<const Graph*>>> ByConfiguration(
    const Judge& judge, absl::Span<const SharedGraph> programs) {
  std::map<Configuration, std::vector<const Graph*>> groups;
  for (const SharedGraph& program : programs) {
    if (program->source) {
      RWFUZZ_ASSIGN_OR_RETURN(const Configuration own, judge.ConfigurationFor(*program));
      groups[own].push_back(program.get());
      continue;
    }
    for (const Configuration& turn : judge.turns()) groups[turn].push_back(program.get());
  }
  return groups;
}

void PrintTable(const CodeCoverage& coverage, bool with_functions) {
  for (const PartCoverage& part : coverage.parts) {
    std::cout << absl::StrFormat(
        "%6s %6d of %6d  %s\n",
        Percentage(static_cast<double>(part.reached), static_cast<double>(part.total)),
        part.reached, part.total, OneLine(part.name));
    if (!part.lines_never_run.empty())
      std::cout << "    never ran: " << DescribeLines(part.lines_never_run) << "\n";
    if (!with_functions) continue;
    for (const std::string& function : part.functions_never_entered)
      std::cout << "    never entered: " << OneLine(function) << "\n";
  }
  std::cout << "reached " << Describe(coverage) << "\n";
}

}  // namespace

Result Coverage(const CoverageOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const std::unique_ptr<Judge> judge,
                          OpenJudge(options.target, options.target_options));
  RWFUZZ_RETURN_IF_ERROR(judge->PrepareSearch());
  std::vector<SharedGraph> programs;
  for (const Path& path : options.paths) {
    RWFUZZ_ASSIGN_OR_RETURN(const std::vector<SharedGraph> more, ProgramsAt(*judge, path));
    programs.insert(programs.end(), more.begin(), more.end());
  }
  // The smallest program that reaches a block is the one to keep.
  std::ranges::sort(programs, {}, [](const SharedGraph& program) { return program->nodes.size(); });
  absl::StatusOr<CodeMap> map = MapCode(*judge);
  RWFUZZ_RETURN_IF_ERROR(
      Within(options.target + ": its coverage cannot be measured", map.status()));
  Reached reached(*std::move(map));
  RWFUZZ_ASSIGN_OR_RETURN(const auto probing, Probing::Start(judge->runner(), reached.map()));
  // As in a search.
  const Settings settings = {.wants_program = true,
                             .cpu_seconds = options.target_options.timeout_seconds};
  RWFUZZ_ASSIGN_OR_RETURN(const auto groups, ByConfiguration(*judge, programs));
  int gain = 0;
  const auto note_hits = [&](bool /*ended_well*/) {
    const std::vector<size_t> hits = probing->TakeHits();
    gain += reached.Note(hits);
    for (const size_t probe : hits) probing->Retire(probe);
  };
  if (!options.keep.empty()) RWFUZZ_RETURN_IF_ERROR(MakeFolder(options.keep));
  for (const auto& [configuration, graphs] : groups) {
    judge->Choose(configuration);
    // A batch does not tell which of its programs reached a block.
    const size_t at_once = options.keep.empty() ? graphs.size() : 1;
    for (size_t first = 0; first < graphs.size(); first += at_once) {
      RWFUZZ_RETURN_IF_ERROR(CompileAll(
          judge->runner(), absl::MakeSpan(graphs).subspan(first, at_once), settings, note_hits));
      if (std::exchange(gain, 0) > 0 && !options.keep.empty())
        RWFUZZ_RETURN_IF_ERROR(WriteCorpusFile(judge->dialect(), *graphs[first], options.keep));
    }
  }
  if (options.json) std::cout << ToJsonText(reached.Summary());
  if (!options.json) PrintTable(reached.Summary(), options.verbose);
  return Exit::kClean;
}

}  // namespace rwfuzz::cli
