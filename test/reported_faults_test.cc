// Programs from public reports that break a released compiler, each with a twin that is right.
#include <gmock/gmock.h>

#include "absl/strings/str_split.h"
#include "runners/compilers.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

// The verdict, or the kind and the culprit.
std::string Checked(const std::vector<std::string>& row, const Path& file) {
  const std::string& target = row[1];
  std::vector<std::string> arguments = {"check", target, "--json", file, "--tool"};
  if (target == "command") {
    arguments.insert(arguments.end(), {InstalledCompilersFolder() / "optimizers", "--python",
                                       KnownFault("reports/rewriters.py:" + row[3])});
  } else if (target == "ort" || target == "xla") {
    arguments.push_back((target == "ort" ? OrtOptions() : XlaOptions()).tool);
  } else {
    arguments.insert(arguments.end(), {row[2], "--passes", row[4]});
  }
  if (!row[5].empty()) arguments.insert(arguments.end(), {"--cpu", row[5]});
  const Finished check = Rwfuzz(arguments);
  if (check.out.empty()) return check.err;
  const Json json = Json::parse(check.out);
  if (json["kind"].is_null()) return json["verdict"];
  return absl::StrCat(json["kind"].get<std::string>(), json["culprit"].empty() ? "" : " in ",
                      json["culprit"].empty() ? "" : json["culprit"][0].get<std::string>());
}

// expected.tsv has what each case and its twin give. No case may pass, and no twin be a finding.
TEST(ReportedFaults, NeverPassAndTheirTwinsAreNoFindings) {
  SKIP_UNLESS(HasOrt() && HasXla() && IsFolder(InstalledCompilersFolder() / "optimizers"),
              "a real compiler");
  for (const char* program : {"llc-19", "llc-22", "mlir-opt-19", "mlir-opt-22"}) {
    SKIP_UNLESS(HasProgram(program), program);
  }
  const std::string cases = Must(ReadFile(KnownFault("reports/cases.tsv")));
  std::string verdicts;
  for (const absl::string_view line :
       absl::StrSplit(cases.substr(cases.find('\n')), '\n', absl::SkipEmpty())) {
    const std::vector<std::string> row = absl::StrSplit(line, '\t');
    const Path file = KnownFault("reports/" + row[0]);
    const std::string faulty = Checked(row, file);
    const std::string twin =
        Checked(row, Path(file).replace_extension(".clean" + file.extension().string()));
    EXPECT_NE(faulty, "pass") << row[0];
    EXPECT_THAT(twin, testing::AnyOf("pass", "inconclusive", "invalid")) << row[0];
    absl::StrAppend(&verdicts, row[0], "\t", faulty, "\t", twin, "\n");
  }
  EXPECT_EQ(verdicts, Must(ReadFile(KnownFault("reports/expected.tsv"))));
}

}  // namespace
}  // namespace rwfuzz::test
