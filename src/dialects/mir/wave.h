// A wave of a few lanes, and what each instruction does to it.
#pragma once

#include "base/hash.h"
#include "dialects/mir/memory.h"
#include "dialects/mir/register_file.h"

namespace rwfuzz::mir {

class Wave {
 public:
  Wave(const Graph& graph, const NamedTensors& inputs);

  // The active lanes.
  uint64_t Exec();
  // Returns whether the node's branch is taken.
  bool Execute(size_t index);
  // Gives a PHI what came in, in these lanes if it is a vector.
  void Join(const Node& phi, uint64_t lanes);
  // Turns on the lanes in the first operand of the node.
  void Restore(size_t index);
  // What the run does from here on depends on something that nobody knows.
  void GoBlind() { blind_ = true; }
  bool blind() const { return blind_; }

  Execution Report();

 private:
  struct Step {
    Operation operation;
    absl::InlinedVector<Place, 4> sources;
  };

  Place PlaceOf(const Node& node, size_t operand);
  Place SlotOf(const Node& node);
  bool ReadsBlind(const Step& step) const;
  uint64_t LanesFor(const Type& type) { return IsVector(type) ? Exec() : kAllLanes; }
  void Steer(Bits decision, bool blind);

  bool ComputeScalar(const Node& node, const Step& step);
  void ComputeVector(const Node& node, const Step& step);
  void Move(Place from, const Type& from_type, Place to, const Type& to_type);
  void ReadLane(const Step& step, Place result);
  void Assemble(const Node& node, const Step& step);
  void Transfer(const Node& node, const Step& step);
  void Observe(const Node& node, const Step& step);
  void ExecuteOpaque(const Node& node, const Step& step);

  const Graph& graph_;
  const Cpu& cpu_;
  RegisterFile file_;
  Memory memory_;
  std::vector<Step> steps_;
  // By a PHI's label: what the last predecessor gave.
  std::map<ValueId, Place> slots_;
  std::map<std::string, std::vector<Bits>> observed_;
  // All that opaque instructions saw, and what blind values were stored or observed.
  Hasher unseen_;
  Hasher stores_;
  bool has_blind_memory_ = false;
  bool blind_ = false;
  // A branch, a mask or a store's address had undefined bits.
  bool is_undefined_ = false;
};

}  // namespace rwfuzz::mir
