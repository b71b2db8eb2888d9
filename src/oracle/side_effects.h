// Compares what two simulated runs did besides giving outputs, and which nodes they left out.
#pragma once

#include "graph/interpreter.h"
#include "oracle/comparison.h"

namespace rwfuzz {

// Compares only the bits that `expected` defines.
void CompareDefinedBits(const std::string& name, const Computed& expected, const Computed& actual,
                        Comparison& comparison);

class SideEffects {
 public:
  SideEffects(const Graph& before, const Graph& after, Comparison& comparison);

  // Whether both are the same instructions in the same order.
  bool AreTheSame() const;
  void Compare(const Execution& expected, const Execution& actual);
  // Whether the programs differ in nodes that no run has reached.
  bool HaveUnreachedChanges() const;
  // After the last run.
  void Conclude();
  // Empty unless control flow or a side effect is the reason.
  std::string WhyUnseen(const std::string& name) const;

 private:
  struct Side {
    const Graph& graph;
    std::vector<uint64_t> derivations;
    std::vector<bool> reached;

    uint64_t Digest(bool only_unreached) const;
  };

  Side before_;
  Side after_;
  Comparison& comparison_;
  bool has_run_ = false;
};

}  // namespace rwfuzz
