// An MLIR file, cut into what stands at its top or in its modules.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "dialects/mlir/syntax.h"

namespace rwfuzz::mlir {

struct FunctionText {
  View text;
  View name;
  // Its first block has its arguments.
  RegionText body;
  Views result_types;
};

struct FileText {
  std::vector<View> aliases;
  // Those of the func dialect that have a body.
  std::vector<View> functions;
  std::vector<View> others;
};

absl::StatusOr<FileText> CutModule(View file);
// The same, and it must hold a function. The first that is not private then comes first.
absl::StatusOr<FileText> CutFile(View file);
// `function` is one of the file's.
absl::StatusOr<FunctionText> ParseFunction(View file, View function);

// The name that a part of a file defines, with its @, # or !. Empty if there is none.
std::string SymbolOf(View part);

// The parts of a file by the names that they define.
class Symbols {
 public:
  explicit Symbols(const FileText& file);

  // `name` starts with its @, # or !. Empty if there is none.
  View Find(View name) const;
  // A file of `part`, and of all that it names.
  std::string FileOf(View part) const;

 private:
  absl::flat_hash_map<std::string, View> parts_;
  std::vector<View> unnamed_;
};

inline constexpr absl::string_view kPartMarker = "// -----\n";

// One file for each function, with the comments that rwfuzz reads. The parts between "// -----" are
// files of their own, and one that expects an error is left out.
// With `follows_calls`, so is a private function that another names.
std::vector<std::string> SplitFunctions(View file, bool follows_calls);

}  // namespace rwfuzz::mlir
