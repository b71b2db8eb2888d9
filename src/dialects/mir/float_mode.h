// How a function treats NaNs and denormals. A graph keeps that in a MODE node.
#pragma once

#include <bitset>

#include "dialects/mir/syntax.h"
#include "graph/graph.h"

namespace rwfuzz::mir {

class FloatMode {
 public:
  enum Key : uint8_t {
    kIeee,
    kDx10Clamp,
    kSingleInputDenormals,
    kSingleOutputDenormals,
    kOtherInputDenormals,
    kOtherOutputDenormals,
    kKeyCount,
  };
  // In the file, and as the node's attributes. Each is true unless it says otherwise.
  static constexpr const char* kNames[] = {"ieee",
                                           "dx10-clamp",
                                           "fp32-input-denormals",
                                           "fp32-output-denormals",
                                           "fp64-fp16-input-denormals",
                                           "fp64-fp16-output-denormals"};

  // From the function's own key, or else from its definition in the IR module.
  static FloatMode In(const FunctionText& function);
  static FloatMode Of(const Graph& graph);

  bool operator[](Key key) const { return !off_[key]; }
  bool is_default() const { return off_.none(); }
  // On a MODE node.
  void SetAttributes(Node& node) const;
  // The `mode` key, for under `machineFunctionInfo`.
  std::string Spelled() const;

 private:
  std::bitset<kKeyCount> off_;
};

}  // namespace rwfuzz::mir
