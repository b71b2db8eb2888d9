// A confirmed and reduced fault, and its folder.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "campaign/minimize.h"

namespace rwfuzz {

inline constexpr int kFindingFormat = 1;
inline constexpr char kEvidenceFile[] = "evidence.txt";

// What finding.json says.
struct Finding {
  std::string target;
  std::string defect;
  std::string tool_version;
  // Empty for a target that has no such choice.
  std::string cpu;
  std::vector<std::string> passes;
  FaultKind kind = FaultKind::kWrongResult;
  std::string signature;
  Culprit culprit;
  std::string detail;
  int64_t nodes = 0;
  double seconds_to_find = 0;
  // The reduced program's file in the folder.
  std::string program;
  // Tells reproducers of one signature apart.
  std::string outline;
  // rwfuzz's arguments that replay it, less the program's file. Empty once it is promoted.
  std::vector<std::string> replay;

  // The folder's name. It follows from the target, the defect and the signature.
  std::string Id() const;
};

absl::StatusOr<Finding> ReadFinding(const Path& folder);

// Everything that goes into a finding's folder.
struct Dossier {
  Finding finding;
  const Dialect* dialect = nullptr;
  Failure reduced;
  Graph original;
  // The reduced program as a file.
  std::string reproducer;
  // Where the replay must run, if it depends on that.
  Path working_folder;
  std::map<std::string, std::string> extra_files;
};

absl::Status WriteDossier(const Dossier& dossier, const Path& folder);

// Copies what a regression test needs into a new folder below `regressions`, and returns that.
absl::StatusOr<Path> Promote(const Path& finding_folder, const Path& regressions);

}  // namespace rwfuzz
