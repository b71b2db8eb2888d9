// MLIR's operations and regions, as text. Every view points into that text.
#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "dialects/text/scanner.h"

namespace rwfuzz::mlir {

using View = absl::string_view;

struct OperationText;

struct BlockText {
  View label;
  // Each with its type, unless the operation around it names them.
  std::vector<std::pair<View, View>> arguments;
  std::vector<OperationText> operations;
};

using RegionText = std::vector<BlockText>;

struct OperationText {
  // Without its location.
  View text;
  // Names are without their %. One of several results is "name#0".
  absl::InlinedVector<std::string, 1> results;
  View name;
  // It is written in the generic form, or as TOSA's are, so that it lists every type.
  bool regular = false;
  // It is in the syntax of one of MLIR's own dialects. With neither, the rest is empty.
  bool custom = false;
  // In the order of the generic form, those of its successors too.
  Views operands;
  // A custom syntax adds its keywords, each with the brackets that follow it.
  absl::InlinedVector<std::pair<View, View>, 2> attributes;
  // In a custom syntax: the types after the colon, and those after the arrow.
  Views operand_types;
  Views result_types;
  // What a custom syntax has in square brackets, with them.
  std::vector<View> lists;
  std::vector<View> successors;
  std::vector<RegionText> regions;

  // Empty if it is absent.
  View Find(View attribute) const;
  bool returns() const { return name == "return" || name == "func.return"; }
};

View TakeOperationName(Scanner& scanner);
void SkipLocation(Scanner& scanner);
// One type, or a list of them in brackets.
Views TakeTypes(Scanner& scanner);
// Whether a statement cannot end so.
bool GoesOn(View line);
// For one whose syntax is not known. It ends with its line, unless the next one evidently goes on.
void SkipStatement(Scanner& scanner);
void AddAttributes(View dictionary, OperationText& operation);
absl::Status AddArguments(View list, BlockText& block);
// From after its opening brace to after its closing one. `entry` has the arguments that stood
// before.
absl::StatusOr<RegionText> TakeRegion(Scanner& scanner, BlockText entry, int depth = 0);

// Calls `visit` with each value that `text` names, without its %.
void ForEachValueName(View text, absl::FunctionRef<void(View)> visit);
// Those of inner regions too.
void ForEachOperation(const RegionText& region,
                      absl::FunctionRef<void(const OperationText&)> visit);

}  // namespace rwfuzz::mlir
