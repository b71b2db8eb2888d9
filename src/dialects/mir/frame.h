// What surrounds a function's instructions. A graph that was read keeps it as its native part.
#pragma once

#include "dialects/mir/syntax.h"
#include "graph/graph.h"

namespace rwfuzz::mir {

// The opaque node that holds the terminators and all further blocks. It is written last.
inline constexpr char kTailName[] = "terminators";

struct Frame {
  std::string module;
  std::string name = "f";
  std::string header = "tracksRegLiveness: true\n";
  std::string label = "  bb.0:\n";
  // Separated by commas: the live-in registers, and "%number:class" for each declared register.
  std::string live_ins;
  std::string classes;

  static Frame Around(const FunctionText& function);
  static Frame Of(const Graph& graph);
  Native Pack() const;
};

}  // namespace rwfuzz::mir
