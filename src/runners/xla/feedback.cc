#include "runners/xla/feedback.h"

#include "absl/strings/str_split.h"
#include "base/hash.h"
#include "graph/operator.h"
#include "graph/structure.h"

namespace rwfuzz::xla {

Survivors::Survivors(absl::string_view optimized) {
  constexpr absl::string_view kOrigin = "op_name=\"";
  for (const absl::string_view line : absl::StrSplit(optimized, '\n')) {
    const size_t origin = line.find(kOrigin);
    if (origin == absl::string_view::npos) continue;
    const absl::string_view name = line.substr(origin + kOrigin.size());
    const absl::string_view head = line.substr(0, line.find('('));
    survivors_.insert(StableHash(head.substr(head.rfind(' ') + 1), name.substr(0, name.find('"'))));
  }
}

std::vector<uint32_t> Survivors::FeaturesOf(const Graph& graph,
                                            absl::string_view name_prefix) const {
  const std::vector<int> producers = Producers(graph);
  std::vector<uint32_t> features;
  for (const Node& node : graph.nodes) {
    const Value& result = graph[node.results[0]];
    // These go whatever they hold.
    if (node.op == nullptr || node.op->name == "tuple" || node.family().empty()) continue;
    if (survivors_.contains(StableHash(node.family(), absl::StrCat(name_prefix, result.name))))
      continue;
    ForEachOperand(node, [&](ValueId id) {
      const absl::string_view origin =
          producers[id] != kNoNode ? graph.nodes[producers[id]].op_name() : "";
      features.push_back(StableHash(node.op_name(), IsFloat(result.type.dtype) ? 1 : 0, origin,
                                    static_cast<int>(graph[id].source)));
    });
  }
  return features;
}

}  // namespace rwfuzz::xla
