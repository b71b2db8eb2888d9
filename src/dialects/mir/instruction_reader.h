// Turns a function's instructions into nodes, one at a time.
#pragma once

#include <bitset>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "dialects/mir/decoding.h"
#include "dialects/mir/legality.h"
#include "dialects/mir/opaque_text.h"
#include "dialects/mir/registers.h"

namespace rwfuzz::mir {

class InstructionReader {
 public:
  // `original` is the graph that the function was rewritten from, if any.
  InstructionReader(const FunctionText& function, Registers registers, const Graph* original,
                    Graph& graph);

  // Of the block with this number.
  Operand Label(int number);
  void EnterBlock(const BlockText& block);
  void Append(Node node);

  // Whether a node can stand for it. That of a PHI is only its result.
  bool IsModelled(const Decoded& decoded) const;
  absl::Status Add(const InstructionText& instruction, const std::optional<Decoded>& decoded);
  void AddPhi(const Decoded& phi, Operand label);
  // False, and adds nothing, if `may_wait` and the source is not defined yet.
  absl::StatusOr<bool> AddIncoming(const Decoded& phi, const OperandText& source, Operand label,
                                   bool may_wait);
  // An operand as a value of its own, in a virtual register unless it is $scc.
  ValueId AddWhole(const OperandText& operand, bool copies, std::optional<bool> vector = {});

  // Unknown for a register that the graph cannot stand for. Of the whole register.
  Type TypeOf(const OperandText& operand) const;

 private:
  using Units = std::bitset<PhysicalRegister::kUnits>;

  std::optional<PhysicalRegister> PhysicalOf(const OperandText& operand) const;
  bool IsAtHand(const OperandText& operand) const;
  ValueId AddValue(absl::string_view name, Source source, Type type);
  ValueId Emit(Node node);
  ValueId InputIn(PhysicalRegister physical);
  ValueId ReadPhysical(PhysicalRegister physical);
  ValueId AddUndefined(const Type& type);
  Operand Use(const OperandText& operand);
  absl::StatusOr<Operand> ReadSource(const OperandText& source, int words);
  int WordsFor(const Decoded& decoded, size_t source) const;
  bool CopiesToScalar(const Decoded& decoded) const;
  void Define(const OperandText& result, Node& node);
  absl::Status AddKnown(Decoded decoded);
  void AddOpaqueOperands(const InstructionText& instruction, Node& node, Opaque& opaque);
  void AddOpaque(const InstructionText& instruction);

  const FunctionText& function_;
  const Registers registers_;
  const Graph* original_;
  Graph& graph_;
  const Cpu& cpu_;
  absl::flat_hash_map<std::string, ValueId> virtuals_;
  absl::flat_hash_set<ValueId> undefined_;
  absl::flat_hash_map<int, ValueId> labels_;
  std::vector<std::pair<PhysicalRegister, ValueId>> inputs_;
  Holders holders_;
  // Anywhere in the function, and on the way to this point.
  Units ever_written_;
  Units written_;
  // Whether every instruction runs once, in all lanes.
  bool is_straight_ = true;
  bool is_in_first_block_ = true;
  bool has_stack_ = false;
  bool may_copy_to_scalars_ = true;
  OpaqueText opaque_text_;
  // A hash of the module and the header, which say what stack objects and globals are.
  std::optional<uint64_t> frame_meaning_;
};

}  // namespace rwfuzz::mir
