// A program format. Everything that the core needs to know of one goes through this interface.
#pragma once

#include <string>
#include <vector>

#include "base/embedded_file.h"
#include "base/files.h"
#include "graph/draft.h"
#include "graph/operator.h"

namespace rwfuzz {

struct VersionRange {
  int oldest = 0;
  int newest = 0;
};

struct ReadOptions {
  // Values for the inputs, which also bind their symbolic dimensions. Those that fit no input are
  // ignored.
  const NamedTensors* inputs = nullptr;
  // The program that this one was rewritten from. Its inputs lend their sizes and fixed values.
  const Graph* original = nullptr;
  // The folder that external data lies in. Without it, such data stays opaque.
  Path folder;
};

enum class StoredInputs : uint8_t { kAll, kOnlyFixed };

class Dialect {
 public:
  explicit Dialect(std::vector<Operator> operators);
  virtual ~Dialect() = default;

  virtual absl::string_view name() const = 0;
  // With the dot.
  virtual absl::string_view extension() const = 0;
  virtual absl::string_view text_extension() const = 0;
  virtual VersionRange versions() const = 0;
  // Textbook forms of what rewriters look for, as native text.
  virtual absl::Span<const EmbeddedFile> motifs() const = 0;
  // How many spellings a Literal has.
  virtual uint8_t literal_encodings() const = 0;

  // Gives a verified graph, or says why the program is invalid.
  virtual absl::StatusOr<Graph> Read(absl::string_view program,
                                     const ReadOptions& options) const = 0;
  // The graph must be verified.
  virtual std::string Write(const Graph& graph, StoredInputs stored) const = 0;
  // For people to read.
  virtual std::string Print(const Graph& graph) const = 0;

  // Input values in the dialect's own layout, in the folder of a program.
  virtual absl::StatusOr<NamedTensors> ReadInputs(const Path& folder) const = 0;
  virtual absl::Status WriteInputs(const Graph& graph, const Path& folder) const = 0;

  // Respells the nodes for another version. The caller verifies the result.
  virtual void Convert(Graph& graph, int version) const = 0;
  // Drafts a node that changes nothing, on the first value that `draft` hands out.
  virtual const Operator& DraftNoOp(Draft& draft) const = 0;
  // A node, still without its result, that stands for a literal.
  virtual Node ConstantNode(Literal literal) const = 0;

  // Sorted by name.
  absl::Span<const Operator> operators() const { return operators_; }
  // Null where there is no such row.
  const Operator* FindOperator(absl::string_view op_name) const;

  // Reads a file with the input values that lie beside it. Errors name the file.
  absl::StatusOr<Graph> Load(const Path& file) const;

 private:
  std::vector<Operator> operators_;
};

}  // namespace rwfuzz
