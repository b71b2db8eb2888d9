// The part of a dialect that a target supports, and so the part worth generating.
#pragma once

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "graph/dialect.h"

namespace rwfuzz {

class Vocabulary {
 public:
  // These are the versions to generate.
  explicit Vocabulary(VersionRange versions) : versions_(versions) {}

  VersionRange versions() const { return versions_; }
  TypeSet types() const { return types_; }
  bool Has(const Operator& op) const;
  bool Allows(const Graph& graph, const Node& node) const;

  // What the target says that it takes. Without operators it takes all.
  void Limit(absl::Span<const std::string> operators, TypeSet types, VersionRange versions);
  // Says what a program has beyond that.
  absl::Status CheckLimits(const Graph& graph) const;
  // Of the operators and types alone, since a motif is converted to other versions.
  bool Covers(const Graph& graph) const;

  // Stops this operator with these element types, in the graph's version and all older ones.
  void Refuse(const Graph& graph, const Node& node);
  // Equal for nodes with the same operator and the same element types.
  static uint64_t PairOf(const Graph& graph, const Node& node);

 private:
  bool IsWithinLimits(const Graph& graph, const Node& node) const;

  VersionRange versions_;
  VersionRange taken_versions_ = {0, kLastVersion};
  absl::flat_hash_set<std::string> operators_;
  TypeSet types_ = kAnyType;
  absl::flat_hash_map<uint64_t, int> refused_until_;
};

}  // namespace rwfuzz
