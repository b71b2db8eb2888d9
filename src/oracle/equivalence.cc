#include "oracle/equivalence.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "graph/fingerprint.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "oracle/blind_spots.h"
#include "oracle/comparison.h"
#include "oracle/side_effects.h"

namespace rwfuzz {
namespace {

constexpr char kCompareOtherwise[] =
    ", which rwfuzz cannot evaluate; read the change (--verbose), or check the program without it";

// While a branch has not been taken.
constexpr int kSetsToReachBlocks = 48;

// A value of the original, and the one that stands for it in the rewritten program.
struct Pair {
  std::string name;
  ValueId before = kAbsent;
  ValueId after = kAbsent;
  // If not, another value is no proof of a fault.
  bool observed = true;
};

using Nodes = std::vector<const Node*>;

Nodes Effects(const Graph& graph, bool only_observed) {
  Nodes effects;
  for (const Node& node : graph.nodes) {
    if (node.has_effect() &&
        (!only_observed || std::ranges::count(node.opaque->observed, true) > 0))
      effects.push_back(&node);
  }
  return effects;
}

bool AreAlike(const Nodes& a, const Nodes& b) {
  return std::ranges::equal(a, b, [](const Node* x, const Node* y) {
    return Meaning(*x) == Meaning(*y) && x->operands.size() == y->operands.size();
  });
}

// The first opaque node of `graph` that `other` has none or fewer of.
const Node* FirstOpaqueNotIn(const Graph& other, const Graph& graph, bool only_effects) {
  absl::flat_hash_map<uint64_t, int> spare;
  for (const Node& node : other.nodes) ++spare[Meaning(node)];
  for (const Node& node : graph.nodes) {
    if (node.op != nullptr || (only_effects && !node.has_effect())) continue;
    int& count = spare[Meaning(node)];
    if (count == 0) return &node;
    if (node.has_effect()) --count;
  }
  return nullptr;
}

// A rewriter may work inside a sub-graph, or rename what it captures. The node then has a meaning
// that the original lacks, and tokens prove nothing.
bool KeepsRegions(const Graph& before, const Graph& after) {
  absl::flat_hash_set<uint64_t> regions;
  for (const Node& node : before.nodes) {
    if (node.opaque && node.opaque->has_regions) regions.insert(Meaning(node));
  }
  return std::ranges::all_of(after.nodes, [&](const Node& node) {
    return !node.opaque || !node.opaque->has_regions || regions.contains(Meaning(node));
  });
}

bool IsSeenWhole(const Execution& execution) {
  return std::ranges::all_of(
      execution.values, [](const Computed& value) { return value.tensor || value.token == 0; });
}

// Other known operators on the same unknown values may well give the same result.
bool DifferOnlyInOpaqueNodes(const Computed& a, const Computed& b) {
  return a.known_part == b.known_part && a.opaque_part != b.opaque_part;
}

// Two stores that are alike may have changed places, which a scheduler is free to do.
bool HaveChangedPlaces(const Graph& before, const Nodes& was, const Graph& after, const Nodes& is) {
  if (was.size() < 2) return false;
  const NamedTensors inputs = DrawInputs(before, 0);
  const auto actions = [&](const Graph& graph, const Nodes& effects) {
    const Execution execution = Interpret(graph, inputs);
    std::vector<uint64_t> hashes;
    for (const Node* effect : effects) {
      Hasher hasher;
      ForEachOperand(*effect, [&](ValueId id) {
        const SharedTensor& tensor = execution.values[id].tensor;
        hasher.Add(tensor ? tensor->Digest() : 0);
      });
      hashes.push_back(hasher.Add(Meaning(*effect)).value());
    }
    return hashes;
  };
  const std::vector<uint64_t> first = actions(before, was);
  const std::vector<uint64_t> second = actions(after, is);
  return first != second && std::ranges::is_permutation(first, second);
}

class Equivalence {
 public:
  Equivalence(const Dialect& dialect, const Graph& before, const Graph& after, Promises promises)
      : dialect_(dialect),
        before_(before),
        after_(after),
        promises_(promises),
        comparison_(promises.exact ? Tolerance::kBitForBit : BoundedTolerance(*before.traits)) {
    const Simulator* simulator = before.traits->simulator;
    if (simulator != nullptr && (simulator->is_ordered(before) || simulator->is_ordered(after)))
      side_effects_.emplace(before, after, comparison_);
  }

  Verdict Judge(int input_sets) {
    PairOutputs();
    PairEffects();
    if (side_effects_ && side_effects_->AreTheSame() && !comparison_.has_mismatch())
      return AsBefore();
    if (pairs_.empty() && !comparison_.has_mismatch() && keeps_effects_ && !side_effects_)
      return WithoutOutputs();
    SettleThoseComputedAsBefore();
    input_sets = SetsWorthTrying(before_, input_sets);
    for (int set = 0; NeedsSet(set, input_sets); ++set) CompareSet(set);
    if (side_effects_) side_effects_->Conclude();
    Verdict verdict =
        comparison_.Conclude([&](const std::string& name) { return WhyUnseen(name); });
    if (verdict.ruling == Ruling::kPass && verdict.compared == 0 && keeps_effects_)
      return WithoutOutputs();
    if (verdict.is_finding() || keeps_effects_) return verdict;
    verdict.ruling = Ruling::kInconclusive;
    verdict.detail = WhatChanged(true);
    if (verdict.detail.empty())
      verdict.detail =
          "the rewriter changed the order of side effects; read the change (--verbose)";
    return verdict;
  }

 private:
  static Verdict AsBefore() { return {.detail = "it does what it did before", .compared = 1}; }

  bool NeedsSet(int set, int input_sets) const {
    if (open_.empty() && !side_effects_ && !may_bring_traps_) return false;
    if (set < input_sets) return true;
    if (input_sets == 1 || comparison_.has_mismatch()) return false;
    if (side_effects_ && set < kSetsToReachBlocks && side_effects_->HaveUnreachedChanges())
      return true;
    // Indices in range, say, take values of one style.
    return set < kSetsOfEveryStyle && IsPortable(before_) && !comparison_.HasSeenAll();
  }

  void PairOutputs() {
    absl::flat_hash_map<absl::string_view, ValueId> outputs;
    for (const ValueId id : ObservedOutputs(after_)) outputs[after_[id].name] = id;
    for (const ValueId id : ObservedOutputs(before_)) {
      const Value& output = before_[id];
      const auto found = outputs.find(output.name);
      if (found == outputs.end()) {
        comparison_.Missing(output.name);
        continue;
      }
      if (output.type.known() && after_[found->second].type.known())
        comparison_.CompareTypes(output.name, output.type, after_[found->second].type);
      pairs_.push_back({output.name, id, found->second});
    }
  }

  void PairEffects() {
    Nodes was = Effects(before_, false);
    Nodes is = Effects(after_, false);
    keeps_effects_ = AreAlike(was, is);
    // Whatever became of the others, a store must still store the same.
    if (!keeps_effects_)
      std::tie(was, is) = std::pair(Effects(before_, true), Effects(after_, true));
    if (!AreAlike(was, is) || HaveChangedPlaces(before_, was, after_, is)) {
      keeps_effects_ = false;
      return;
    }
    for (size_t place = 0; place < was.size(); ++place) {
      const Node& node = *was[place];
      for (size_t i = 0; i < node.operands.size(); ++i) {
        const ValueId id = node.operands[i].value;
        const ValueId other = is[place]->operands[i].value;
        const bool observed = i < node.opaque->observed.size() && node.opaque->observed[i] &&
                              before_[id].type == after_[other].type;
        // A simulator hashes all that such a node saw.
        if (side_effects_ && !observed) continue;
        pairs_.push_back({absl::StrCat(before_[id].name, " in ", node.op_name(), " #", place + 1),
                          id, other, observed});
      }
    }
  }

  Verdict WithoutOutputs() const {
    if (Fingerprint(before_) == Fingerprint(after_) || !Effects(before_, false).empty())
      return AsBefore();
    return Undecided(Ruling::kInconclusive,
                     "the program has no output and no side effect to compare; make its results "
                     "outputs");
  }

  // No other value of it is known to be valid, so no set can show that it was folded.
  const Value* LostParameter() const {
    for (const ValueId id : before_.inputs) {
      const Value& input = before_[id];
      const auto is_same = [&](ValueId other) {
        return after_[other].name == input.name && after_[other].overridable;
      };
      if (input.overridable && input.fixed && std::ranges::none_of(after_.inputs, is_same))
        return &input;
    }
    return nullptr;
  }

  void SettleThoseComputedAsBefore() {
    const std::vector<uint64_t> was = Derivations(before_);
    const std::vector<uint64_t> is = Derivations(after_);
    for (const Pair& pair : pairs_) {
      if (was[pair.before] == is[pair.after] && !side_effects_) {
        comparison_.AsBefore(pair.name);
        continue;
      }
      open_.push_back(&pair);
      if (LostParameter() != nullptr) comparison_.Doubt(pair.name);
    }
    // A node that has only moved computes what it did, but may now run where it did not.
    may_bring_traps_ =
        before_.traits->undefined_traps && Fingerprint(before_) != Fingerprint(after_);
    tokens_decide_ = !open_.empty() && promises_.keeps_opaque_nodes && keeps_effects_ &&
                     before_.version == after_.version && KeepsRegions(before_, after_);
  }

  // Only equal values settle anything where rounding has no known bound, or where a node that
  // nobody
  // knows may tell any two apart.
  void CompareTensors(const Pair& pair, const Computed& expected, const Computed& actual,
                      bool has_bounds) {
    if (pair.observed && has_bounds)
      return CompareDefinedBits(pair.name, expected, actual, comparison_);
    const Tensor& wanted = *expected.tensor;
    const Tensor& got = *actual.tensor;
    const bool same = wanted.exact() && got.exact() && wanted.Digest() == got.Digest();
    same ? comparison_.Compare(pair.name, wanted, got) : comparison_.Doubt(pair.name);
  }

  void CompareSet(int set) {
    const NamedTensors inputs = DrawInputs(before_, set);
    comparison_.BeginRun(inputs);
    const Execution expected = Interpret(before_, inputs, {.bounded = !promises_.exact});
    if (expected.may_trap && (before_.traits->undefined_traps || side_effects_)) {
      for (const Pair* pair : open_) comparison_.Skip(pair->name);
      return;
    }
    const Execution actual = Interpret(after_, inputs);
    // What an opaque node gives may keep the original from a trap, or lead it to one.
    if (may_bring_traps_ && !actual.failure.empty() && !pairs_.empty() && IsSeenWhole(expected))
      return comparison_.Stops(pairs_[0].name, actual.failure);
    if (side_effects_) side_effects_->Compare(expected, actual);
    // Tokens hash values, which a bounded run does not round as a plain one does.
    std::optional<Execution> plain;
    for (const Pair* pair : open_) {
      const Computed* wanted = &expected.values[pair->before];
      const Computed& got = actual.values[pair->after];
      if (!promises_.exact && (!wanted->tensor || !pair->observed)) {
        if (!plain) plain = Interpret(before_, inputs);
        wanted = &plain->values[pair->before];
      }
      // Agreement where a random node happens to be idle says nothing of the other sets.
      if (!promises_.exact && wanted->arbitrary && wanted->tensor) comparison_.Doubt(pair->name);
      if (wanted->undefined) {
        comparison_.Skip(pair->name);
      } else if (got.undefined) {
        const bool must_not_stop =
            !expected.may_trap && !actual.failure.empty() && !wanted->arbitrary;
        must_not_stop ? comparison_.Stops(pair->name, actual.failure)
                      : comparison_.Doubt(pair->name);
      } else if (wanted->tensor && got.tensor) {
        CompareTensors(*pair, *wanted, got, expected.values[pair->before].tensor != nullptr);
      } else if (!wanted->tensor && !got.tensor &&
                 (wanted->token == got.token ||
                  (tokens_decide_ && pair->observed && DifferOnlyInOpaqueNodes(*wanted, got)))) {
        comparison_.CompareTokens(pair->name, wanted->token, got.token);
      } else {
        comparison_.Doubt(pair->name);
      }
    }
  }

  // Empty if both have the same opaque nodes.
  std::string WhatChanged(bool only_effects) const {
    if (const Node* node = FirstOpaqueNotIn(after_, before_, only_effects))
      return absl::StrCat("the rewriter changed or removed ", node->op_name(), kCompareOtherwise);
    if (const Node* node = FirstOpaqueNotIn(before_, after_, only_effects))
      return absl::StrCat("the rewriter brought in ", node->op_name(), kCompareOtherwise);
    return "";
  }

  std::string WhyUnseen(const std::string& name) const {
    if (const Value* lost = LostParameter()) {
      return absl::StrCat("input '", lost->name,
                          "' can no longer be overridden, and rwfuzz knows no other valid value "
                          "for it; drop it from the inputs");
    }
    const auto found = std::ranges::find(pairs_, name, &Pair::name);
    if (std::string reason = side_effects_ ? side_effects_->WhyUnseen(name) : ""; !reason.empty())
      return WhatChanged(false).empty() ? reason : WhatChanged(false);
    if (found == pairs_.end()) return "they are undefined on every input tried";
    const Pair& pair = *found;
    const NamedTensors inputs = DrawInputs(before_, 0);
    const Execution expected = Interpret(before_, inputs, {.bounded = !promises_.exact});
    const Execution actual = Interpret(after_, inputs);
    const bool has_expected = expected.values[pair.before].tensor != nullptr;
    const bool has_actual = actual.values[pair.after].tensor != nullptr;
    if (std::string change = WhatChanged(false); !change.empty() && !(has_expected && has_actual))
      return change;
    if (has_expected && !has_actual)
      return absl::StrCat("once rewritten, ", WhyUnknown(dialect_, after_, actual, pair.after));
    if (has_expected && !pair.observed)
      return absl::StrCat("the rewriter gave it another value, for a node", kCompareOtherwise);
    return absl::StrCat("it is computed in another way, and ",
                        WhyUnknown(dialect_, before_, expected, pair.before));
  }

  const Dialect& dialect_;
  const Graph& before_;
  const Graph& after_;
  const Promises promises_;
  Comparison comparison_;
  // Set where a simulator runs them, and their order matters.
  std::optional<SideEffects> side_effects_;
  std::vector<Pair> pairs_;
  // Those that are not computed as before.
  std::vector<const Pair*> open_;
  bool keeps_effects_ = true;
  bool tokens_decide_ = false;
  bool may_bring_traps_ = false;
};

}  // namespace

Verdict CompareResults(const Dialect& dialect, const Graph& before, const Graph& after,
                       Promises promises, int input_sets) {
  return Equivalence(dialect, before, after, promises).Judge(input_sets);
}

}  // namespace rwfuzz
