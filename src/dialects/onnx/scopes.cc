#include "dialects/onnx/scopes.h"

#include "absl/container/flat_hash_map.h"
#include "graph/regions.h"

namespace rwfuzz::onnx_dialect {

absl::Status CheckScopes(const Graph& graph) {
  const Nesting nesting(graph);
  if (nesting.regions().empty()) return absl::OkStatus();
  const std::vector<int> homes = nesting.Homes(graph);
  absl::flat_hash_map<std::pair<int, absl::string_view>, ValueId> defined;
  const auto resolve = [&](int region, absl::string_view name) {
    for (;; region = nesting[region].parent) {
      if (const auto found = defined.find({region, name}); found != defined.end())
        return found->second;
      if (region == kNoRegion || nesting[region].call == region) return kAbsent;
    }
  };
  ValueId clash = kAbsent;
  const auto define = [&](ValueId id) {
    if (!graph[id].type.region && !defined.try_emplace({homes[id], graph[id].name}, id).second)
      clash = id;
  };
  for (ValueId id = 0; id < graph.value_count(); ++id) {
    if (graph[id].source == Source::kResult) continue;
    define(id);
    // A function has no initializers.
    if (homes[id] != kNoRegion && nesting[homes[id]].call == homes[id]) clash = id;
  }
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    const Node& node = graph.nodes[index];
    const int around = nesting.Around(index);
    ForEachOperand(node, [&](ValueId id) {
      if (!graph[id].type.region && resolve(around, graph[id].name) != id) clash = id;
    });
    ForEachResult(node, [&](ValueId id) {
      if (!node.opens_region() && !graph[id].type.region &&
          resolve(around, graph[id].name) != kAbsent)
        clash = id;
      define(id);
    });
  }
  return clash == kAbsent ? absl::OkStatus()
                          : Invalid("the name '", graph[clash].name, "' stands for two values");
}

}  // namespace rwfuzz::onnx_dialect
