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
  // The numbers in %bb.1 and in %stack.0.
  std::optional<int> block;
  std::optional<int> slot;
  bool defines = false;
  bool implicit = false;
  bool killed = false;
  bool dead = false;
  bool undefined = false;
  // It has a flag or a suffix other than those above.
  bool unusual = false;

  bool is_virtual() const { return !name.empty() && name.front() == '%'; }
};

struct InstructionText {
  absl::string_view line;
  absl::string_view flags;
  // Empty for the brace that ends a bundle.
  absl::string_view opcode;
  // The explicit results come first.
  absl::InlinedVector<OperandText, 6> operands;
  // What follows "::".
  absl::string_view memory;
  bool bundled = false;
};

struct BlockText {
  int number = 0;
  // The label, and those for the successors and the live-ins.
  std::vector<absl::string_view> lines;
  std::optional<std::vector<int>> successors;
  std::vector<absl::string_view> live_ins;
  // In the function's list.
  size_t first = 0;
  size_t end = 0;
};

struct FunctionText {
  // The embedded IR, from its "--- |" on.
  absl::string_view module;
  absl::string_view name;
  // The lines of the keys other than the name, the registers and the body.
  std::vector<absl::string_view> header;
  // From the registers key: each number with its class.
  std::vector<std::pair<absl::string_view, absl::string_view>> classes;
  // At least one.
  std::vector<BlockText> blocks;
  std::vector<InstructionText> instructions;

  absl::Span<const InstructionText> InstructionsOf(const BlockText& block) const {
    return absl::MakeConstSpan(instructions).subspan(block.first, block.end - block.first);
  }
};

// One file for each function, each with the leading comments and the IR module.
std::vector<std::string> SplitFunctions(absl::string_view text);
// The functions' documents alone.
std::vector<absl::string_view> FunctionDocuments(absl::string_view file);
// The first function.
absl::StatusOr<FunctionText> ParseFunction(absl::string_view file);
// The module's target-cpu, or the -mcpu of the first RUN line, or nothing.
std::string CpuNamedIn(absl::string_view file);
// Those of the first RUN line that has -run-pass.
std::vector<std::string> PassesNamedIn(absl::string_view file);

// Calls `visit` with each virtual register in `text`, such as "%12".
void ForEachVirtualRegister(absl::string_view text,
                            absl::FunctionRef<void(absl::string_view)> visit);

}  // namespace rwfuzz::mir
