#include "campaign/finding.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_format.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "campaign/stored_json.h"

namespace rwfuzz {
namespace {

constexpr char kFindingFile[] = "finding.json";
constexpr char kOriginalFolder[] = "original";

constexpr char kReplayFile[] = "replay.sh";

Json ToJson(const Finding& finding, const Graph& graph) {
  Json inputs = Json::array();
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    if (input.source != Source::kInput || !input.data.tensor) continue;
    inputs.push_back({{"name", input.name},
                      {"type", ToString(input.type)},
                      {"bytes", absl::BytesToHexString(input.data.tensor->ToBytes())}});
  }
  return {{"format", kFindingFormat},
          {"target", finding.target},
          {"defect", finding.defect},
          {"tool_version", finding.tool_version},
          {"cpu", finding.cpu},
          {"passes", finding.passes},
          {"kind", std::string(Name(finding.kind))},
          {"signature", finding.signature},
          {"culprit", finding.culprit},
          {"detail", finding.detail},
          {"nodes", finding.nodes},
          {"seconds_to_find", finding.seconds_to_find},
          {"program", finding.program},
          {"outline", finding.outline},
          {"replay", finding.replay},
          {"inputs", inputs}};
}

absl::StatusOr<Finding> FromJson(const Json& json) {
  const std::optional<FaultKind> kind = FaultKindNamed(json.at("kind").get<std::string>());
  if (!kind) return Invalid("unknown kind of finding");
  Finding finding = {.target = json.at("target"),
                     .defect = json.at("defect"),
                     .tool_version = json.at("tool_version"),
                     .cpu = json.value("cpu", ""),
                     .passes = json.value("passes", std::vector<std::string>()),
                     .kind = *kind,
                     .signature = json.at("signature"),
                     .culprit = json.at("culprit"),
                     .detail = json.at("detail"),
                     .nodes = json.at("nodes"),
                     .seconds_to_find = json.at("seconds_to_find"),
                     .program = json.at("program"),
                     .outline = json.at("outline"),
                     .replay = json.value("replay", std::vector<std::string>())};
  if (Path(finding.program).has_parent_path())
    return Invalid("the program lies outside the folder");
  return finding;
}

absl::Status WriteReplayScript(const Dossier& dossier, const Path& file) {
  const std::string enter =
      dossier.working_folder.empty()
          ? ""
          : absl::StrCat(ShellCommand({"cd", dossier.working_folder}), " 2>/dev/null\n");
  RWFUZZ_RETURN_IF_ERROR(WriteFile(
      file, absl::StrCat("#!/bin/sh\n# Replays this finding. RWFUZZ may name another rwfuzz.\n",
                         "[ -n \"$RWFUZZ\" ] || RWFUZZ=$(command -v ",
                         ShellCommand({ThisProgram().string()}),
                         " || echo rwfuzz)\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n", enter,
                         "exec \"$RWFUZZ\" ", ShellCommand(dossier.finding.replay), " \"$here\"/",
                         dossier.finding.program, " \"$@\"\n")));
  std::error_code ignored;
  using std::filesystem::perms;
  std::filesystem::permissions(file, perms::owner_exec | perms::group_exec | perms::others_exec,
                               std::filesystem::perm_options::add, ignored);
  return absl::OkStatus();
}

}  // namespace

std::string Finding::Id() const {
  const std::string cause = !culprit.empty() ? culprit.front()
                            : defect.empty() ? std::string(Name(kind))
                                             : defect;
  return absl::StrFormat("%s-%06x", Slug(absl::StrCat(target, "-", cause)),
                         StableHash(target, defect, signature) >> 40);
}

absl::StatusOr<Finding> ReadFinding(const Path& folder) {
  return ReadStoredJson<Finding>(folder / kFindingFile, kFindingFormat, FromJson);
}

absl::Status WriteDossier(const Dossier& dossier, const Path& folder) {
  const Dialect& dialect = *dossier.dialect;
  const Graph& graph = dossier.reduced.graph;
  const std::string& program = dossier.finding.program;
  std::map<std::string, std::string> files = dossier.extra_files;
  files[Path(program).replace_extension(std::string(dialect.text_extension()))] =
      dialect.Print(graph);
  files[program] = dossier.reproducer;
  files[Path(kOriginalFolder) / program] = dialect.Write(dossier.original, StoredInputs::kAll);
  files[kEvidenceFile] = dossier.reduced.verdict.evidence;
  if (!dossier.reduced.verdict.rewritten.empty())
    files[RewrittenFile(dialect)] = dossier.reduced.verdict.rewritten;
  files[kFindingFile] = Dump(ToJson(dossier.finding, graph), 2);
  for (const auto& [name, contents] : files)
    RWFUZZ_RETURN_IF_ERROR(WriteFile(folder / name, contents));
  RWFUZZ_RETURN_IF_ERROR(dialect.WriteInputs(graph, folder));
  return WriteReplayScript(dossier, folder / kReplayFile);
}

absl::StatusOr<Path> Promote(const Path& finding_folder, const Path& regressions) {
  RWFUZZ_ASSIGN_OR_RETURN(const Finding finding, ReadFinding(finding_folder));
  RWFUZZ_RETURN_IF_ERROR(ReadFile(finding_folder / finding.program).status());
  // Another reproducer of the same signature must not replace a stored one.
  Path destination = regressions / finding.Id();
  for (int number = 2; IsFolder(destination); ++number) {
    const absl::StatusOr<Finding> stored = ReadFinding(destination);
    if (stored.ok() && stored->outline == finding.outline &&
        stored->tool_version == finding.tool_version)
      return destination;
    destination = regressions / absl::StrCat(finding.Id(), "-", number);
  }
  const Path staging = regressions / ".promoting";
  std::error_code ignored;
  std::filesystem::remove_all(staging, ignored);
  RWFUZZ_RETURN_IF_ERROR(CopyFolder(finding_folder, staging));
  // A replay needs none of these, and some name paths of the machine that found it.
  for (const char* name :
       {kOriginalFolder, kEvidenceFile, kReplayFile, "variants", "report.md", "repro.py"}) {
    std::filesystem::remove_all(staging / name, ignored);
  }
  std::filesystem::remove(
      staging / Path(kRewrittenStem).replace_extension(Path(finding.program).extension()), ignored);
  RWFUZZ_ASSIGN_OR_RETURN(Json json, ReadStoredJson<Json>(staging / kFindingFile, kFindingFormat,
                                                          [](const Json& whole) { return whole; }));
  json.erase("replay");
  RWFUZZ_RETURN_IF_ERROR(WriteFile(staging / kFindingFile, Dump(json, 2)));
  RWFUZZ_RETURN_IF_ERROR(ReplaceFolder(staging, destination));
  return destination;
}

}  // namespace rwfuzz
