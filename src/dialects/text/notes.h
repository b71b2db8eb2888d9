// What a text program keeps in comments: its seed, and its inputs' sizes and values.
//
//   # rwfuzz.seed 7
//   # rwfuzz.input x0 [2] = 1.5, -2
//   # rwfuzz.input x1 [3,4]
#pragma once

#include <map>

#include "graph/dialect.h"

namespace rwfuzz {

// The text as a compiler takes it, if the options ask for that.
Native SourceText(absl::string_view program, const ReadOptions& options);

class Notes {
 public:
  // `comment` starts a comment in the dialect.
  static absl::StatusOr<Notes> Read(absl::string_view program, absl::string_view comment);
  // `name_of` gives an input's name in the file.
  static std::string Write(const Graph& graph, StoredInputs stored, absl::string_view comment,
                           absl::FunctionRef<std::string(ValueId)> name_of);

  // The graph's source with the same at its end, where they win over earlier ones.
  static std::string Annotate(const Graph& graph, absl::string_view comment);

  uint64_t seed() const { return seed_; }
  // Null if no note gives it.
  const Shape* ShapeOf(const std::string& name) const;
  // Gives `input` the values noted for `name`, if they are for its shape.
  absl::Status Fill(const std::string& name, Value& input) const;

 private:
  struct Input {
    Shape shape;
    std::optional<std::string> elements;
  };

  absl::Status ReadInput(absl::string_view text);

  uint64_t seed_ = 0;
  std::map<std::string, Input> inputs_;
};

}  // namespace rwfuzz
