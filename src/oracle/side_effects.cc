#include "oracle/side_effects.h"

#include <set>

#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "graph/fingerprint.h"

namespace rwfuzz {
namespace {

// They go by these names among the outputs.
constexpr char kUnseenEffects[] = "side effects";
constexpr char kUnreached[] = "changed code";

}  // namespace

void CompareDefinedBits(const std::string& name, const Computed& expected, const Computed& actual,
                        Comparison& comparison) {
  if (!expected.undefined_bits || expected.tensor->type() != actual.tensor->type())
    return comparison.Compare(name, *expected.tensor, *actual.tensor);
  Tensor wanted = *expected.tensor;
  const DType dtype = wanted.dtype();
  for (int64_t i = 0; i < wanted.size(); ++i) {
    const uint64_t free = (*expected.undefined_bits)[i].bits;
    wanted[i] = free == Wrap(dtype, -1).bits
                    ? Element::Unknown()
                    : Wrap(dtype, (wanted[i].bits & ~free) | ((*actual.tensor)[i].bits & free));
  }
  comparison.Compare(name, wanted, *actual.tensor);
}

SideEffects::SideEffects(const Graph& before, const Graph& after, Comparison& comparison)
    : before_{before, Derivations(before), std::vector<bool>(before.nodes.size())},
      after_{after, Derivations(after), std::vector<bool>(after.nodes.size())},
      comparison_(comparison) {}

uint64_t SideEffects::Side::Digest(bool only_unreached) const {
  Hasher hasher;
  for (size_t index = 0; index < graph.nodes.size(); ++index) {
    if (!only_unreached || !reached[index])
      hasher.Add(derivations[graph.nodes[index].first_result()]);
  }
  return hasher.value();
}

bool SideEffects::AreTheSame() const {
  return before_.Digest(false) == after_.Digest(false) &&
         Fingerprint(before_.graph) == Fingerprint(after_.graph);
}

void SideEffects::Compare(const Execution& expected, const Execution& actual) {
  if (expected.may_trap) return;
  has_run_ = true;
  for (const auto& [side, run] : {std::pair{&before_, &expected}, {&after_, &actual}}) {
    for (size_t index = 0; index < side->reached.size(); ++index)
      side->reached[index] = side->reached[index] || run->reached[index];
  }
  if (!actual.failure.empty() && !expected.hides_effects)
    return comparison_.Stops(kUnseenEffects, actual.failure);
  const bool is_cut_short = std::ranges::any_of(actual.values, &Computed::undefined);
  if (expected.unseen_effects != actual.unseen_effects || is_cut_short ||
      expected.hides_effects != actual.hides_effects)
    return comparison_.Doubt(kUnseenEffects);
  std::set<std::string> names;
  for (const Execution* run : {&expected, &actual}) {
    for (const auto& [name, effect] : run->effects) names.insert(name);
  }
  for (const std::string& name : names) {
    const auto count = [&](const Execution& run) {
      return run.effects.contains(name) ? run.effects.at(name).tensor->size() : 0;
    };
    if (count(expected) != count(actual)) {
      comparison_.Miscounts(name, count(expected), count(actual));
    } else {
      CompareDefinedBits(name, expected.effects.at(name), actual.effects.at(name), comparison_);
    }
  }
}

bool SideEffects::HaveUnreachedChanges() const {
  return !has_run_ || before_.Digest(true) != after_.Digest(true);
}

void SideEffects::Conclude() {
  if (HaveUnreachedChanges()) comparison_.Doubt(kUnreached);
}

std::string SideEffects::WhyUnseen(const std::string& name) const {
  if (!has_run_) {
    return "on every input tried, a loop does not end, a branch is none that rwfuzz knows, or a "
           "branch or an address is undefined; give it other inputs in rwfuzz.input comments";
  }
  if (name == kUnreached)
    return "no input tried reaches it; give one that does in rwfuzz.input comments";
  if (name == kUnseenEffects)
    return "they depend on what rwfuzz cannot evaluate; read the change (--verbose)";
  return "";
}

}  // namespace rwfuzz
