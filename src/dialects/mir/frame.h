// What surrounds a function's instructions.
#pragma once

#include "dialects/mir/syntax.h"
#include "graph/graph.h"

namespace rwfuzz::mir {

inline constexpr char kFunctionInfoKey[] = "machineFunctionInfo:";

struct Frame : Surroundings {
  std::string module;
  std::string name = "f";
  std::string header = "tracksRegLiveness: true\n";
  // What its machineFunctionInfo has besides the float mode, if it needs that key.
  std::optional<std::string> info;
  bool has_stack = false;
  // Of the first block.
  std::vector<std::string> live_ins;
  // Each declared register, with its class.
  std::vector<std::pair<std::string, std::string>> classes;

  static Frame Around(const FunctionText& function);
  // A plain one for a graph that was not read from a file.
  static const Frame& Of(const Graph& graph);
};

}  // namespace rwfuzz::mir
