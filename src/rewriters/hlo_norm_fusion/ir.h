// The pass's own HLO, with XLA's memory discipline: instructions live on the heap, each has a
// vector of its users, and replacing one frees it.
#pragma once

#include <memory>

#include "absl/container/flat_hash_map.h"
#include "graph/regions.h"

namespace rwfuzz::norm_fusion {

inline constexpr char kGetElement[] = "get-tuple-element";

class Computation;
struct Instruction;

using Operands = absl::InlinedVector<Instruction*, 2>;

struct Instruction {
  int id = 0;
  absl::string_view opcode;
  // The name and type, and a leaf's source and literal. A tuple has none of these.
  Value value;
  // The row and the attributes, without operands or results.
  Node node;
  Operands operands;
  // Each once.
  std::vector<Instruction*> users;
  // An owner's. What they read from outside follows its own operands.
  std::vector<Computation> regions;
  // For a tuple.
  std::vector<Type> element_types;
  // For get-tuple-element.
  size_t index = 0;

  const Type& type() const { return value.type; }
  const Ints& dimensions() const { return std::get<Ints>(node.Find("dimensions")->value); }
};

class Computation {
 public:
  // Of one region of `graph`, or without one of its top level. It takes the nodes' attributes.
  Computation(Graph& graph, const Nesting& nesting, const Region* region);
  // Appends its nodes, and gives its outputs. A region's parameters are `bound` to values.
  std::vector<ValueId> Emit(Graph& graph, absl::Span<const ValueId> bound) const;

  // Those directly in it.
  std::vector<Computation*> Regions();

  // Null once the instruction is gone.
  Instruction* Find(int id) const;
  std::vector<int> IdsOf(absl::string_view opcode) const;

  Instruction* Add(Node node, Type type, Operands operands);

  Instruction* AddTuple(Node node, std::vector<Type> element_types, Operands operands);
  // The one that there is, or a new one.
  Instruction* GetElement(Instruction* tuple, size_t index);
  // Frees `old`, and whatever only it used.
  void Replace(Instruction* old, Instruction* replacement);

 private:
  Instruction* Make(absl::string_view opcode, Operands operands);
  // The instruction for a value of the graph, which is made if the value is a leaf or lies outside.
  Instruction* Import(const Graph& graph, ValueId id);
  void ImportNode(Graph& graph, const Nesting& nesting, size_t index);
  // Gives `node` its operands too.
  static void EmitRegions(const Instruction& owner, absl::Span<const ValueId> operands,
                          Graph& graph, Node& node);
  std::vector<const Instruction*> PostOrder() const;

  // By id. Null once it is gone.
  std::vector<std::unique_ptr<Instruction>> instructions_;
  bool is_region_;
  // The inputs or the arguments, and then one for each value in `captured_`.
  std::vector<Instruction*> parameters_;
  std::vector<ValueId> captured_;
  // Only good while importing.
  absl::flat_hash_map<ValueId, Instruction*> imported_;
  // Its operands are the outputs.
  Instruction* root_ = nullptr;
};

bool DependsOn(const Instruction* instruction, const Instruction* other);

}  // namespace rwfuzz::norm_fusion
