#include "reduce/reducer.h"

#include "graph/structure.h"

namespace rwfuzz {
namespace {

using Pass = void (*)(Reduction&);

// Returns whether any pass got anywhere.
bool RunOnce(Reduction& reduction, std::initializer_list<Pass> passes) {
  const int before = reduction.improvements();
  const auto run = [&] {
    for (const Pass pass : passes) pass(reduction);
  };
  while (reduction.TryAtOnce(run)) {
  }
  run();
  return reduction.improvements() > before;
}

}  // namespace

Graph Reduce(const Dialect& dialect, Graph graph, const ReduceOptions& options) {
  Reduction reduction(dialect, std::move(graph), options);
  // Prunes what is dead already, so that no later change renumbers more than it means to. A fault
  // that needs the user's own spelling ends the reduction here.
  reduction.Try([](Graph& /*graph*/) {});
  do {
    while (RunOnce(reduction, {DropBranches, DropOutputs, UnwrapRegions, NarrowRegions, CutNodes,
                               BypassNodes, MergeEqualValues})) {
    }
  } while (RunOnce(reduction, {HoistNodes, SimplifyRegions, SimplifyDeclarations,
                               ReplaceWithPlainNodes, DropOptionalParts, ShrinkShapes}));
  if (options.canonical_operators) RunOnce(reduction, {CanonicalizeOperators});
  RunOnce(reduction, {SimplifyValues});
  reduction.Try(RenameValues);
  // A writer may choose names of its own, and the verdict should use those of the file.
  reduction.Try([&](Graph& named) {
    named = dialect.Read(dialect.Write(named, StoredInputs::kAll), {}).value_or(named);
  });
  return reduction.graph();
}

}  // namespace rwfuzz
