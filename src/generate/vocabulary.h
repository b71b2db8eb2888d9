// The part of a dialect that a target supports, and so the part worth generating.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "graph/dialect.h"

namespace rwfuzz {

class Vocabulary {
 public:
  explicit Vocabulary(VersionRange versions) : versions_(versions) {}

  VersionRange versions() const { return versions_; }
  bool Allows(const Graph& graph, const Node& node) const;

  // Stops this operator with these element types, in the graph's version and all older ones.
  void Refuse(const Graph& graph, const Node& node);

  // Equal for nodes with the same operator and the same element types.
  static uint64_t PairOf(const Graph& graph, const Node& node);

 private:
  VersionRange versions_;
  absl::flat_hash_map<uint64_t, int> refused_until_;
};

}  // namespace rwfuzz
