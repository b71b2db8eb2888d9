// Turns the instructions of a module into nodes. A computation is read again for each instruction
// that calls it.
#pragma once

#include <map>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "dialects/hlo/opaque_nodes.h"

namespace rwfuzz::hlo {

// What an instruction's name stands for. The graph has no tuples, only their leaves.
struct Tree {
  using Leaves = absl::InlinedVector<ValueId, 8>;

  ValueId leaf = kAbsent;
  std::vector<Tree> elements;
  // As the instruction declares it.
  absl::string_view shape;

  bool is_tuple() const { return leaf == kAbsent; }
  void AppendLeaves(Leaves& leaves) const;
};
Tree::Leaves LeavesOf(absl::Span<const Tree> trees);

// What the readers of a module's computations share.
struct Reading {
  const ModuleText& module;
  Graph& graph;
  OpaqueNodes opaque{module, graph};
  size_t instructions = 0;
  int depth = 0;
};

class InstructionReader {
 public:
  // Without `arguments`, the parameters become the graph's inputs.
  InstructionReader(Reading& reading, const ComputationText& computation,
                    std::optional<absl::Span<const Tree>> arguments)
      : reading_(reading),
        graph_(reading.graph),
        computation_(computation),
        arguments_(arguments) {}

  // Gives the root.
  absl::StatusOr<Tree> Run();
  // For a node that no row describes, which takes a tuple as one value.
  ValueId AsOneValue(const Tree& tree);

 private:
  using Operands = absl::Span<const Tree>;

  absl::Status Read(const InstructionText& instruction);
  absl::StatusOr<Tree> Add(const InstructionText& instruction, const Type& type, Operands operands);
  absl::StatusOr<Tree> AddParameter(const InstructionText& instruction, const Type& type);
  absl::StatusOr<Tree> AddConstant(const InstructionText& instruction, const Type& type);
  absl::StatusOr<Tree> AddElement(const InstructionText& instruction, const Tree& tuple);
  Tree AddOpaque(const InstructionText& instruction, const Type& type, Operands operands);
  Tree Define(const InstructionText& instruction, Source source, const Type& type);

  // These give Undetermined() where no row describes the instruction.
  absl::StatusOr<Tree> AddKnown(const InstructionText& instruction, Operands operands);
  absl::StatusOr<Tree> AddRow(const InstructionText& instruction, Node node, Operands operands);
  absl::StatusOr<ResultTypes> DeclaredTypes(const InstructionText& instruction,
                                            const Node& node) const;
  // In rewording.cc: forms that only XLA's passes write, as several nodes.
  absl::StatusOr<Tree> AddReworded(const InstructionText& instruction, Operands operands);
  // The rest is in region_reader.cc.
  absl::StatusOr<Tree> AddCall(const InstructionText& instruction, Node node, Operands operands);
  absl::StatusOr<Tree> AddWhile(const InstructionText& instruction, Node node, Operands operands);
  absl::StatusOr<Tree> AddConditional(const InstructionText& instruction, Node node,
                                      Operands operands);
  // The regions of a node that calls them on single elements. Gives the type of the last yield.
  absl::StatusOr<Type> AddAppliedRegions(const InstructionText& instruction, Node& node);

  absl::StatusOr<const ComputationText*> Callee(absl::string_view name) const;
  // The writer might give a missing one's name to a computation of its own.
  absl::Status CheckCallees(const InstructionText& instruction) const;
  absl::StatusOr<Tree> Inline(absl::string_view callee, Operands arguments);
  // With new values of the same types.
  Tree Like(const Tree& model);
  size_t OpenRegion(Operands arguments);
  void CloseRegion(size_t open, Operands yields, Node& owner);
  Tree AddOwner(const InstructionText& instruction, Node owner, const Tree& model);

  Reading& reading_;
  Graph& graph_;
  const ComputationText& computation_;
  const std::optional<Operands> arguments_;
  absl::flat_hash_map<absl::string_view, Tree> values_;
  // Read by more than get-tuple-element.
  absl::flat_hash_set<absl::string_view> used_whole_;
  std::map<int64_t, ValueId> parameters_;
};

}  // namespace rwfuzz::hlo
