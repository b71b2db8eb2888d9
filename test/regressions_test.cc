// Replays everything in test/regressions. A promoted finding needs no edit here.
#include <gmock/gmock.h>

#include "campaign/finding.h"
#include "support/process.h"
#include "support/programs.h"
#include "targets/registry.h"

namespace rwfuzz::test {
namespace {

std::map<Path, Finding> Regressions() {
  std::map<Path, Finding> findings;
  for (const Path& folder : ListEntries(SourceFolder() / "test/regressions")) {
    if (IsFolder(folder) && !folder.filename().string().starts_with('.'))
      findings[folder] = Must(ReadFinding(folder));
  }
  return findings;
}

Verdict Replay(Target& target, const Path& folder, const Finding& finding) {
  return Must(Examine(
      target, Must(target.dialect().Load(folder / finding.program, target.chosen_version()))));
}

void ExpectSameFault(const Verdict& verdict, const Finding& finding) {
  ASSERT_EQ(Name(verdict.ruling), "finding") << verdict.detail;
  EXPECT_EQ(Name(verdict.kind), Name(finding.kind)) << verdict.detail;
  // Which pass trips over damaged memory varies with the heap's layout.
  if (finding.kind != FaultKind::kCrash) EXPECT_EQ(verdict.culprit, finding.culprit);
}

TEST(Regressions, FailWithTheirDefectAndPassWithout) {
  for (const auto& [folder, finding] : Regressions()) {
    if (!Must(FindTarget(finding.target))->is_reference()) continue;
    SCOPED_TRACE(folder);
    TargetOptions options = DefaultOptions();
    EXPECT_EQ(Name(Replay(*Must(OpenTarget(finding.target, options)), folder, finding).ruling),
              "pass");
    // A finding without a defect was a bug of ours, and stays mended.
    options.defect = finding.defect;
    options.timeout_seconds = finding.kind == FaultKind::kHang ? 1 : options.timeout_seconds;
    if (!finding.defect.empty())
      ExpectSameFault(Replay(*Must(OpenTarget(finding.target, options)), folder, finding), finding);
  }
}

TEST(Regressions, CoverEveryDefect) {
  const std::map<Path, Finding> regressions = Regressions();
  for (const TargetEntry& entry : AllTargets()) {
    for (const Defect& defect : Must(DefectsOf(entry, DefaultOptions()))) {
      EXPECT_TRUE(std::ranges::any_of(regressions, [&](const auto& stored) {
        return stored.second.target == entry.name && stored.second.defect == defect.name;
      })) << defect.name;
    }
  }
}

// Replays the findings of a compiler that have the version which `options` names.
void ExpectStillFailing(const std::string& name, TargetOptions options) {
  std::map<std::vector<std::string>, std::unique_ptr<Target>> by_passes;
  int replayed = 0;
  for (const auto& [folder, finding] : Regressions()) {
    if (finding.target != name) continue;
    options.passes = finding.passes;
    std::unique_ptr<Target>& target = by_passes[finding.passes];
    if (!target) target = Must(OpenTarget(name, options));
    // Debian's updates change the last parts of LLVM's versions.
    const auto release = [](const std::string& version) {
      return version.substr(0, version.rfind('.'));
    };
    if (release(finding.tool_version) != release(target->version())) continue;
    SCOPED_TRACE(folder);
    ExpectSameFault(Replay(*target, folder, finding), finding);
    ++replayed;
  }
  EXPECT_GT(replayed, 0);
}

TEST(Regressions, OfOnnxRuntimeStillFailOnTheirVersion) {
  SKIP_UNLESS(HasOrt(), "ONNX Runtime");
  ExpectStillFailing("ort", OrtOptions());
}

TEST(Regressions, OfXlaStillFailOnTheirVersion) {
  SKIP_UNLESS(HasXla(), "jaxlib");
  ExpectStillFailing("xla", XlaOptions());
}

TEST(Regressions, OfLlvmStillFailOnTheirVersion) {
  for (const std::string program : {"llc-16", "llc-22", "mlir-opt-19", "mlir-opt-22"}) {
    SKIP_UNLESS(HasProgram(program), program);
    TargetOptions options = ToolOptions(program);
    options.timeout_seconds = 1;
    ExpectStillFailing(program.substr(0, program.rfind('-')), options);
  }
}

TEST(Regressions, AreWhatTheListOfFindingsLinksTo) {
  const std::string page = Must(ReadFile(SourceFolder() / "docs/findings.md"));
  constexpr absl::string_view kLink = "(../test/regressions/";
  int links = 0;
  for (size_t at = page.find(kLink.data()); at != std::string::npos;
       at = page.find(kLink.data(), at + 1)) {
    const std::string link = page.substr(at + 1, page.find(')', at) - at - 1);
    EXPECT_TRUE(std::filesystem::exists(SourceFolder() / "docs" / link)) << link;
    ++links;
  }
  EXPECT_GT(links, 0);
}

}  // namespace
}  // namespace rwfuzz::test
