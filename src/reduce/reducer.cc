#include "reduce/reducer.h"

#include "graph/structure.h"

namespace rwfuzz {
namespace {

using Pass = void (*)(Reduction&);

// Returns whether any pass got anywhere.
bool RunOnce(Reduction& reduction, std::initializer_list<Pass> passes) {
  const int before = reduction.improvements();
  for (const Pass pass : passes) pass(reduction);
  return reduction.improvements() > before;
}

}  // namespace

Graph Reduce(const Dialect& dialect, Graph graph, const ReduceOptions& options) {
  Reduction reduction(dialect, std::move(graph), options);
  // Prunes what is dead already, so that no later change renumbers more than it means to.
  reduction.Try([](Graph& /*graph*/) {});
  do {
    while (RunOnce(reduction, {DropOutputs, CutNodes, BypassNodes, MergeEqualValues})) {
    }
  } while (RunOnce(reduction,
                   {SimplifyDeclarations, ReplaceWithPlainNodes, DropOptionalParts, ShrinkShapes}));
  SimplifyValues(reduction);
  reduction.Try(RenameValues);
  return reduction.graph();
}

}  // namespace rwfuzz
