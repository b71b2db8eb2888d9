// The names in a finding's folder that more than its writer must know.
#pragma once

namespace rwfuzz {

inline constexpr char kFindingFile[] = "finding.json";
inline constexpr char kEvidenceFile[] = "evidence.txt";
inline constexpr char kScriptFile[] = "repro.py";
inline constexpr char kReportFile[] = "report.md";
// With the dialect's extension: the reproducer, and what the target made of it.
inline constexpr char kProgramStem[] = "model";
inline constexpr char kRewrittenStem[] = "rewritten";

}  // namespace rwfuzz
