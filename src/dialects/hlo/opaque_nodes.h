// Nodes that no row describes, with the computations that they call.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "dialects/hlo/syntax.h"
#include "graph/graph.h"

namespace rwfuzz::hlo {

class OpaqueNodes {
 public:
  OpaqueNodes(const ModuleText& module, Graph& graph);

  // Null if there is none of this name.
  const ComputationText* Find(absl::string_view name) const;
  bool HasEffect(const ComputationText& computation) const {
    return summaries_[&computation - module_.others.data()].has_effect;
  }

  // Appends `node`, which has its operands and its result. `text` is what follows the operands.
  void Add(Node node, absl::string_view opcode, absl::string_view text, absl::string_view shape);
  // Of the computations that those nodes need.
  std::string CalledText();

 private:
  struct Summary {
    uint64_t hash = 0;
    bool has_effect = false;
    bool random = false;
    std::vector<size_t> callees;
  };

  // Adds an instruction to `summary`.
  void Note(absl::string_view opcode, absl::string_view text, Summary& summary) const;

  const ModuleText& module_;
  Graph& graph_;
  absl::flat_hash_map<absl::string_view, size_t> places_;
  // By computation.
  std::vector<Summary> summaries_;
  std::vector<bool> called_;
};

}  // namespace rwfuzz::hlo
