#include "runners/xla/passes.h"

#include <algorithm>

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace rwfuzz::xla {
namespace {

constexpr char kTraceMarker[] = " hlo_pass_pipeline.cc:";
// Parts of the names of passes that turn a module into what the code generator takes.
constexpr absl::string_view kLowering[] = {
    "expander",   "decomposer",  "normaliz",   "canonicaliz", "layout",      "copy-insertion",
    "wrapper",    "remover",     "flatten",    "caster",      "splitter",    "padder",
    "setter",     "converter",   "-inline",    "replacer",    "annotations", "dce",
    "-to-select", "_simplifier", "control-dep"};

// What follows `start` in the trace's lines that have it, each once.
std::vector<std::string> Named(absl::string_view log, absl::string_view start) {
  std::vector<std::string> names;
  for (absl::string_view line : absl::StrSplit(log, '\n')) {
    if (!absl::StrContains(line, kTraceMarker)) continue;
    line = absl::StripAsciiWhitespace(line.substr(line.find(']') + 1));
    if (absl::ConsumePrefix(&line, start) && !absl::c_linear_search(names, line))
      names.emplace_back(line);
  }
  return names;
}

}  // namespace

std::vector<std::string> TracingEnvironment() {
  return {"TF_CPP_MIN_LOG_LEVEL=0", "TF_CPP_VMODULE=hlo_pass_pipeline=3"};
}

std::vector<std::string> AllPasses(absl::string_view log) {
  const std::vector<std::string> pipelines = Named(log, "Running HLO pass pipeline on module ");
  std::vector<std::string> names = Named(log, "HLO pass ");
  std::erase_if(names, [&](const std::string& name) {
    return std::ranges::any_of(
        pipelines, [&](const std::string& line) { return absl::EndsWith(line, ": " + name); });
  });
  return names;
}

bool IsLowering(absl::string_view pass) {
  return std::ranges::any_of(kLowering,
                             [&](absl::string_view part) { return absl::StrContains(pass, part); });
}

std::vector<Pass> OptionalPasses(absl::string_view log) {
  std::vector<Pass> passes;
  for (const std::string& name : AllPasses(log)) {
    if (!IsLowering(name))
      passes.push_back({.name = name, .rewrites_much = absl::StrContains(name, "simp")});
  }
  return passes;
}

std::vector<std::string> PassesThatActed(absl::string_view log) {
  return Named(log, "Pass caused changes ");
}

std::string WithoutTrace(absl::string_view log) {
  const std::vector<absl::string_view> lines = absl::StrSplit(
      log, '\n', [](absl::string_view line) { return !absl::StrContains(line, kTraceMarker); });
  return absl::StrJoin(lines, "\n");
}

}  // namespace rwfuzz::xla
