// The pass's own HLO, with XLA's memory discipline: instructions live on the heap, each has a
// vector of its users, and replacing one frees it.
#pragma once

#include <map>
#include <memory>

#include "graph/graph.h"

namespace rwfuzz::norm_fusion {

inline constexpr char kGetElement[] = "get-tuple-element";

struct Instruction {
  int id = 0;
  absl::string_view opcode;
  // The name and type, and a leaf's source and literal. A tuple has none of these.
  Value value;
  // The row and the attributes, without operands or results.
  Node node;
  std::vector<Instruction*> operands;
  // Each once.
  std::vector<Instruction*> users;
  // For a tuple.
  std::vector<Type> element_types;
  // For get-tuple-element.
  size_t index = 0;

  const Type& type() const { return value.type; }
  const Ints& dimensions() const { return std::get<Ints>(node.Find("dimensions")->value); }
};

class Computation {
 public:
  explicit Computation(const Graph& graph);
  Graph ToGraph() const;

  // Null once the instruction is gone.
  Instruction* Find(int id) const;
  std::vector<int> IdsOf(absl::string_view opcode) const;

  Instruction* Add(Node node, Type type, std::vector<Instruction*> operands);
  Instruction* AddTuple(Node node, std::vector<Type> element_types,
                        std::vector<Instruction*> operands);
  // The one that there is, or a new one.
  Instruction* GetElement(Instruction* tuple, size_t index);
  // Frees `old`, and whatever only it used.
  void Replace(Instruction* old, Instruction* replacement);

 private:
  Instruction* Make(absl::string_view opcode, std::vector<Instruction*> operands);
  std::vector<const Instruction*> PostOrder() const;

  std::map<int, std::unique_ptr<Instruction>> instructions_;
  std::vector<Instruction*> parameters_;
  // Its operands are the outputs.
  Instruction* root_ = nullptr;
  int next_id_ = 0;
  // Without values or nodes.
  Graph shell_;
};

bool DependsOn(const Instruction* instruction, const Instruction* other);

}  // namespace rwfuzz::norm_fusion
