// The passes that take a fault out of its regions, or leave less in them.

#include <algorithm>

#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/region_edits.h"
#include "graph/structure.h"
#include "reduce/reduction.h"

namespace rwfuzz {
namespace {

// Goes on at the same place after a change, which may have put another region there.
void ForEachRegion(Reduction& reduction,
                   absl::FunctionRef<bool(const Nesting&, const Region&)> change) {
  for (size_t place = 0; !reduction.stopped();) {
    const Nesting nesting(reduction.graph());
    if (place >= nesting.regions().size()) return;
    if (!change(nesting, nesting.regions()[place])) ++place;
  }
}

template <typename List>
void EraseAt(List& list, size_t place) {
  list.erase(list.begin() + static_cast<ptrdiff_t>(place));
}

// The readers of a carried value get its first one.
void DropResult(Graph& graph, const Nesting& nesting, const Region& region, size_t place) {
  Node& owner = graph.nodes[region.owner];
  const Control& control = *owner.control();
  const ValueId result = place < owner.results.size() ? owner.results[place] : kAbsent;
  std::erase(graph.outputs, result);
  if (place < CarriedCount(graph, nesting, region.owner)) {
    const ValueId first = owner.operands[control.steering_operands + place].value;
    ReplaceWithin(graph, region, ArgumentsOf(graph, region)[control.steering_arguments + place],
                  first);
    if (result != kAbsent) ReplaceOperands(graph, result, first);
    EraseAt(owner.operands, control.steering_operands + place);
    EraseAt(graph.nodes[region.open].results, 1 + control.steering_arguments + place);
  }
  if (place < owner.results.size()) EraseAt(owner.results, place);
  for (size_t i = 0; i < owner.region_count(); ++i)
    EraseAt(graph.nodes[nesting.Owned(graph, region.owner, i).close].operands,
            1 + control.steering_yields + place);
}

bool DropSomeResult(Reduction& reduction, const Nesting& nesting, const Region& region) {
  const size_t count = YieldsOf(reduction.graph(), region).size() -
                       reduction.graph().nodes[region.owner].control()->steering_yields;
  for (size_t place = count; count > 1 && place-- > 0;) {
    if (reduction.Try([&](Graph& graph) { DropResult(graph, nesting, region, place); }))
      return true;
  }
  return false;
}

bool DropSomeArgument(Reduction& reduction, const Region& region) {
  if (!reduction.graph().nodes[region.owner].op->is_call()) return false;
  const std::vector<int> uses = UseCounts(reduction.graph());
  for (size_t place = ArgumentsOf(reduction.graph(), region).size(); place-- > 0;) {
    const ValueId argument = ArgumentsOf(reduction.graph(), region)[place];
    const auto drop = [&](Graph& graph) {
      EraseAt(graph.nodes[region.open].results, 1 + place);
      EraseAt(graph.nodes[region.owner].operands, place);
    };
    if ((argument == kAbsent || uses[argument] == 0) && reduction.Try(drop)) return true;
  }
  return false;
}

// The verifier refuses it if the node needs something of the region.
void Hoist(Graph& graph, const Nesting& nesting, const Region& region, size_t index) {
  Node& node = graph.nodes[index];
  for (Operand& operand : node.operands) {
    const bool is_argument =
        operand.present() && std::ranges::count(ArgumentsOf(graph, region), operand.value) > 0;
    const ValueId origin =
        is_argument ? nesting.Origin(graph, region.open, operand.value) : kAbsent;
    if (origin != kAbsent) operand.value = origin;
  }
  ForEachResult(node, [&](ValueId id) { graph[id].name = graph.FreshName(); });
  const auto at = [&](size_t place) { return graph.nodes.begin() + static_cast<ptrdiff_t>(place); };
  std::rotate(at(nesting.Start(graph, region.owner)), at(index), at(index + 1));
}

}  // namespace

void DropBranches(Reduction& reduction) {
  const auto is_kept = [&](const Graph& simpler) {
    return simpler.nodes.size() < reduction.graph().nodes.size() &&
           reduction.Try([&](Graph& graph) {
             graph = simpler;
             graph.source = nullptr;
           });
  };
  while (std::ranges::any_of(reduction.dialect().WithFewerBranches(reduction.graph()), is_kept)) {
  }
}

void UnwrapRegions(Reduction& reduction) {
  ForEachRegion(reduction, [&](const Nesting& /*nesting*/, const Region& region) {
    const Graph& whole = reduction.graph();
    if (whole.nodes[region.owner].op->applies()) return false;
    const bool is_loop = whole.nodes[region.owner].control()->flow == Flow::kLoop;
    const Execution execution = is_loop ? Interpret(whole, DrawInputs(whole, 0)) : Execution();
    const auto value_of = [&](ValueId id) {
      return is_loop ? Definite(execution.values[id].tensor) : nullptr;
    };
    return reduction.Try([&](Graph& graph) { Unwrap(graph, region, value_of); }) ||
           (is_loop &&
            reduction.Try([&](Graph& graph) { Unwrap(graph, region, value_of, true); })) ||
           // A yield keeps its producer alive even where nothing reads the owner's result.
           reduction.Try([&](Graph& graph) {
             Unwrap(graph, region, value_of);
             ExposeUnusedNodes(graph);
           });
  });
}

void NarrowRegions(Reduction& reduction) {
  ForEachRegion(reduction, [&](const Nesting& nesting, const Region& region) {
    if (reduction.graph().nodes[region.owner].op->applies()) return false;
    return DropSomeResult(reduction, nesting, region) || DropSomeArgument(reduction, region);
  });
}

void HoistNodes(Reduction& reduction) {
  ForEachRegion(reduction, [&](const Nesting& nesting, const Region& region) {
    if (reduction.graph().nodes[region.owner].op->applies()) return false;
    for (size_t index = region.open + 1; index < region.close; ++index) {
      const Node& node = reduction.graph().nodes[index];
      // A function would get its constant back at once.
      if (node.op == nullptr || node.op->draw == nullptr || node.op->role == Role::kConstant ||
          node.control() != nullptr)
        continue;
      if (nesting.Around(index) == nesting.Around(region.open) &&
          reduction.Try([&](Graph& graph) { Hoist(graph, nesting, region, index); }))
        return true;
    }
    return false;
  });
}

void SimplifyRegions(Reduction& reduction) {
  if (!HasRegions(reduction.graph())) return;
  // Where a region cannot name an outer constant, that has to be passed in.
  const bool inside = !reduction.graph().traits->named_values;
  reduction.Try([&](Graph& graph) {
    for (Value& value : graph.values) value.local = inside && value.source == Source::kConstant;
  });
  for (ValueId id = 0; inside && id < reduction.graph().value_count(); ++id) {
    if (reduction.graph()[id].source == Source::kConstant && !reduction.graph()[id].local)
      reduction.Try([&](Graph& graph) { graph[id].local = true; });
  }
  for (size_t index = 0; index < reduction.graph().nodes.size(); ++index) {
    if (reduction.graph().nodes[index].op == nullptr) continue;
    reduction.Try([&](Graph& graph) { graph.nodes[index].native = nullptr; });
    reduction.Try([&](Graph& graph) {
      for (Attribute& attribute : graph.nodes[index].attributes) attribute.reference.clear();
    });
    const Control* control = reduction.graph().nodes[index].control();
    for (size_t i = 0; control != nullptr && i < control->steering_operands &&
                       index < reduction.graph().nodes.size();
         ++i) {
      const ValueId id = reduction.graph().nodes[index].operands[i].value;
      if (id != kAbsent && reduction.graph()[id].source == Source::kInput)
        reduction.Try([&](Graph& graph) {
          MakeConstant(graph, id, DrawInputs(graph, 0).at(graph[id].name));
        });
    }
  }
}

}  // namespace rwfuzz
