// MLIR text, cut into functions and operations. Every view points into the text.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"

namespace rwfuzz::tosa {

struct OperationText {
  // Without its location.
  absl::string_view text;
  // Names are without their %. One of several results is "name#0".
  std::vector<std::string> results;
  absl::string_view name;
  // The rest is only there if the operation is written in the generic form, or as TOSA's are.
  bool regular = false;
  std::vector<absl::string_view> operands;
  std::vector<std::pair<absl::string_view, absl::string_view>> attributes;
  std::vector<absl::string_view> operand_types;
  std::vector<absl::string_view> result_types;

  // Empty if it is absent.
  absl::string_view Find(absl::string_view attribute) const;
};

struct FunctionText {
  absl::string_view name;
  // Each with its type.
  std::vector<std::pair<absl::string_view, absl::string_view>> arguments;
  // The last is the return.
  std::vector<OperationText> operations;
};

// What stands at the top of a file or in its modules.
struct FileText {
  std::vector<absl::string_view> aliases;
  // Those with a body.
  std::vector<absl::string_view> functions;
  std::vector<absl::string_view> others;
};

absl::StatusOr<FileText> CutFile(absl::string_view file);
// `function` is one of the file's.
absl::StatusOr<FunctionText> ParseFunction(absl::string_view file, absl::string_view function);
// One file for each function. It comes first there, and others follow if it may call them.
std::vector<std::string> SplitFunctions(absl::string_view file);

// Calls `visit` with each value that `text` names, without its %.
void ForEachValueName(absl::string_view text, absl::FunctionRef<void(absl::string_view)> visit);

}  // namespace rwfuzz::tosa
