// A program format. Everything that the core needs to know of one goes through this interface.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/embedded_file.h"
#include "base/files.h"
#include "base/shared_bytes.h"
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
  // Where the program's file really lies, if it is a link. Links to external data may lead there.
  Path real_folder;
  // For a dialect whose files only hint at their version: the one to read them in.
  std::optional<int> version;
  // The program's own bytes, if the graph is to keep them as its source.
  Native source;
};

using Warning = std::function<void(absl::string_view)>;

enum class StoredInputs : uint8_t { kAll, kOnlyFixed };

class Dialect {
 public:
  Dialect(std::vector<Operator> operators, Traits traits);
  virtual ~Dialect() = default;

  virtual absl::string_view name() const = 0;
  // With the dot.
  virtual absl::string_view extension() const = 0;
  virtual absl::string_view text_extension() const { return extension(); }
  // Whether a file that is met in a folder is a program in one of the dialect's text forms.
  virtual bool IsTextProgram(const Path& file) const {
    return file.extension().native() == text_extension();
  }
  // Those that are generated unless the user or the target asks for another.
  virtual VersionRange versions() const = 0;
  // Those among them that most rewriters are written for.
  virtual VersionRange usual_versions() const { return versions(); }
  // The version that a user calls `text`.
  virtual absl::StatusOr<int> VersionNamed(absl::string_view /*text*/) const {
    return absl::InvalidArgumentError(absl::StrCat(name(), " has no such choice"));
  }
  // Empty unless the versions are processors.
  virtual absl::string_view CpuOf(const Graph& /*graph*/) const { return ""; }
  // Textbook forms of what rewriters look for, as native text.
  virtual absl::Span<const EmbeddedFile> motifs() const = 0;
  // One that any rewriter should get through.
  virtual absl::string_view trivial_program() const = 0;
  const Traits& traits() const { return traits_; }

  // One program for each function of a file.
  virtual std::vector<std::string> Split(std::string file) const {
    std::vector<std::string> programs;
    programs.push_back(std::move(file));
    return programs;
  }
  // Gives a verified graph, or says why the program is invalid.
  virtual absl::StatusOr<Graph> Read(absl::string_view program,
                                     const ReadOptions& options) const = 0;
  // The graph must be verified.
  virtual std::string Write(const Graph& graph, StoredInputs stored) const = 0;
  // What a compiler gets: the user's own bytes, if the graph still has them.
  SharedBytes BytesToCompile(const Graph& graph) const {
    return graph.source ? SharedBytes(graph.source) : Write(graph, StoredInputs::kOnlyFixed);
  }
  // The same with the stored inputs, for a file that repeats a verdict.
  std::string BytesToStore(const Graph& graph) const {
    return graph.source ? AnnotatedSource(graph) : Write(graph, StoredInputs::kAll);
  }
  // For people to read.
  virtual std::string Print(const Graph& graph) const {
    return Write(graph, StoredInputs::kOnlyFixed);
  }

  // The same for a program that may be invalid.
  virtual std::string PrintUnchecked(absl::string_view program) const {
    return std::string(program);
  }

  // What the file calls a type that has no DType.
  virtual std::string UnknownTypeName(const Value& value) const {
    return value.declaration ? *value.declaration : "";
  }
  // Ends the sentence "Give its inputs ...".
  virtual absl::string_view where_inputs_go() const { return "in rwfuzz.input comments"; }
  // Input values in the dialect's own layout, if it has one, in the folder of a program.
  virtual absl::StatusOr<NamedTensors> ReadInputs(const Path& /*folder*/) const {
    return NamedTensors();
  }
  virtual absl::Status WriteInputs(const Graph& /*graph*/, const Path& /*folder*/) const {
    return absl::OkStatus();
  }

  // The rules that no single row can state, for a verified graph.
  virtual absl::Status Check(const Graph& /*graph*/) const { return absl::OkStatus(); }
  // Adds what a verified graph lacks to keep those rules, and checks it.
  virtual absl::Status Legalize(Graph& graph, Random& /*random*/) const { return Check(graph); }
  // Respells the nodes for another version. The caller verifies the result.
  virtual void Convert(Graph& graph, int version) const { graph.version = version; }
  // Says something in another of the ways that the dialect has. False if it found no place for it.
  virtual bool Respell(Graph& /*graph*/, Random& /*random*/) const { return false; }
  // For a dialect with blocks: makes a branch or a loop of some nodes, or says that it found none.
  virtual bool AddBranch(Graph& /*graph*/, Random& /*random*/) const { return false; }
  // The reverse: copies with less control flow, those with the least first.
  virtual std::vector<Graph> WithFewerBranches(const Graph& /*graph*/) const { return {}; }
  // Drafts a node that changes nothing, on the first value that `draft` hands out.
  virtual const Operator& DraftNoOp(Draft& draft) const = 0;
  // A node, still without its result, that stands for a literal, if the dialect has such nodes.
  virtual std::optional<Node> ConstantNode(const Literal& /*literal*/) const {
    return std::nullopt;
  }

  // Copies of a program in which whatever rounds to coarse steps is up to one step off, as a
  // correct compiler may be. Between them they move each element both ways. Empty if it has no
  // such rounding.
  virtual std::vector<std::string> WithStepsOff(absl::string_view /*program*/) const { return {}; }

  // Sorted by name, and then by version.
  absl::Span<const Operator> operators() const { return operators_; }
  // Null where there is no such row. Of several with one name, the one for `version`, or else the
  // last.
  const Operator* FindOperator(absl::string_view op_name, int version = kLastVersion) const;

  // The first row with this role, or null.
  const Operator* FindOperator(Role role) const;

  // Reads each function of a file, with the input values that lie beside it. Errors name the file.
  absl::StatusOr<std::vector<Graph>> Load(const Path& file, std::optional<int> version = {}) const;
  // The files below `folder` that are named as its programs are, or have no extension.
  absl::StatusOr<std::vector<Path>> ListPrograms(const Path& folder) const;
  // Their functions. A file that does not load gets a warning, if `warn` is set.
  absl::StatusOr<std::vector<Graph>> LoadFolder(const Path& folder, std::optional<int> version,
                                                const Warning& warn) const;

 private:
  // The graph's source, with the seed and the stored inputs added.
  virtual std::string AnnotatedSource(const Graph& graph) const = 0;

  std::vector<Operator> operators_;
  Traits traits_;
};

}  // namespace rwfuzz
