// The text of a .mir file, cut into its parts. Every view points into the file.
//
// llc writes and reads YAML, but only ever one key a line with the body as a block. A general YAML
// parser would take several times as long as llc does for each function.
#pragma once

#include <optional>

#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace rwfuzz::mir {

struct OperandText {
  absl::string_view text;
  // With its % or $. Empty for any other operand.
  absl::string_view name;
  absl::string_view subregister;
  absl::string_view register_class;
  std::optional<int64_t> immediate;
  bool defines = false;
  bool implicit = false;
  bool killed = false;
  bool dead = false;
  // It has a flag or a suffix other than those above.
  bool unusual = false;

  bool is_virtual() const { return !name.empty() && name.front() == '%'; }
};

struct InstructionText {
  absl::string_view line;
  absl::string_view opcode;
  // The explicit results come first.
  absl::InlinedVector<OperandText, 6> operands;
  // It has flags or memory operands, or is no instruction at all.
  bool unusual = false;
};

struct FunctionText {
  // The embedded IR, from its "--- |" on.
  absl::string_view module;
  absl::string_view name;
  // The lines of the keys other than the name, the registers and the body.
  std::vector<absl::string_view> header;
  // From the registers key: each number with its class.
  std::vector<std::pair<absl::string_view, absl::string_view>> classes;
  // The first block's label and successors.
  std::vector<absl::string_view> label;
  std::vector<absl::string_view> live_ins;
  // Of all blocks, with the later labels among them.
  std::vector<InstructionText> instructions;
  // Where the terminators, a bundle or the second block start.
  size_t tail = 0;
};

// One file for each function, each with the leading comments and the IR module.
std::vector<std::string> SplitFunctions(absl::string_view text);
// The functions' documents alone.
std::vector<absl::string_view> FunctionDocuments(absl::string_view file);
// The first function.
absl::StatusOr<FunctionText> ParseFunction(absl::string_view file);
// The module's target-cpu, or the -mcpu of the first RUN line, or nothing.
absl::string_view CpuNamedIn(absl::string_view file);

// Calls `visit` with each virtual register in `text`, such as "%12".
void ForEachVirtualRegister(absl::string_view text,
                            absl::FunctionRef<void(absl::string_view)> visit);

}  // namespace rwfuzz::mir
