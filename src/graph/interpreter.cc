#include "graph/interpreter.h"

#include <algorithm>

#include "base/hash.h"
#include "graph/fingerprint.h"
#include "graph/node_view.h"
#include "graph/structure.h"

namespace rwfuzz {
namespace {

// About a second, and 400 MB.
constexpr double kMaxOperations = 1e8;
constexpr double kMaxStoredElements = 1 << 24;

constexpr int kDeepGraph = 24;
constexpr double kMaxGain = 32;
// The largest error among fewer elements says too little about another evaluation's.
constexpr int64_t kSampleSize = 16;
constexpr double kObservedErrorFactor = 64;

void CapErrors(const Tensor& plain, Precision precision, Tensor& bounded) {
  if (!IsFloat(bounded.dtype()) || bounded.size() < kSampleSize) return;
  double observed = 0;
  double largest = 0;
  for (int64_t i = 0; i < bounded.size(); ++i) {
    if (bounded[i].unknown() || std::isinf(bounded[i].real())) continue;
    const double difference = std::abs(plain[i].real() - bounded[i].real());
    if (!std::isfinite(difference)) return;
    observed = std::max(observed, difference);
    largest = std::max(largest, std::abs(bounded[i].real()));
  }
  // A tensor that cancels to nothing shows no error at all, though another order would.
  if (observed == 0 && largest == 0) return;
  const int bits = std::min(FormatOf(bounded.dtype()).precision, precision.max_bits);
  // One evaluation may be lucky, so no element is held to more than half of its type's digits.
  const double cap = std::max(kObservedErrorFactor * (observed + std::ldexp(largest, -bits)),
                              std::ldexp(largest, -bits / 2));
  for (Element& element : bounded) {
    if (element.unknown() || std::isinf(element.real())) continue;
    element.error = std::min(element.error, cap);
    element.magnitude = std::min(element.magnitude, 4 * largest);
  }
}

// A sum of n terms has a worst-case error about sqrt(n) times its usual one, and along a chain of
// sums these factors multiply.
bool HasExplodingBounds(const Graph& graph) {
  std::vector<double> gains(graph.values.size(), 1);
  const auto unknown = [](ValueId /*id*/) -> const Tensor* { return nullptr; };
  for (const Node& node : graph.nodes) {
    double gain = 1;
    ForEachOperand(node, [&](ValueId id) { gain = std::max(gain, gains[id]); });
    if (node.op != nullptr && node.op->work_per_element != nullptr &&
        !graph[node.results[0]].opaque) {
      gain *=
          std::sqrt(static_cast<double>(node.op->work_per_element(NodeView(graph, node, unknown))));
    }
    if (gain > kMaxGain) return true;
    ForEachResult(node, [&](ValueId id) { gains[id] = gain; });
  }
  return Depth(graph) > kDeepGraph;
}

class Interpreter {
 public:
  Interpreter(const Graph& graph, Precision precision, const Execution* plain,
              const UnjudgedNodes& unjudged)
      : graph_(graph), precision_(precision), plain_(plain), unjudged_(unjudged) {}

  Execution Run(const NamedTensors& inputs) && {
    execution_.values.resize(graph_.values.size());
    for (ValueId id = 0; id < graph_.value_count(); ++id) {
      if (graph_[id].source != Source::kResult) LoadLeaf(id, inputs);
    }
    for (const Node& node : graph_.nodes) RunNode(node);
    return std::move(execution_);
  }

 private:
  void LoadLeaf(ValueId id, const NamedTensors& inputs) {
    const Value& value = graph_[id];
    Computed& entry = execution_.values[id];
    if (value.source == Source::kConstant) {
      entry.tensor = value.data.tensor;
      if (!entry.tensor) entry.token = Digest(value.data);
    } else {
      entry.token = StableHash(value.name);
    }
    if (value.source == Source::kInput || value.overridable) {
      const auto given = inputs.find(value.name);
      if (given != inputs.end() && given->second->type() == value.type)
        entry.tensor = given->second;
    }
    entry.opaque_part = entry.token;
    if (entry.tensor && precision_.bounded) entry.tensor = Loaded(entry.tensor);
  }

  // Shares the tensor unless it has NaNs or subnormals, which enter with an error.
  SharedTensor Loaded(const SharedTensor& stored) const {
    const Arithmetic math(stored->dtype(), precision_);
    if (std::ranges::all_of(*stored, [&](const Element& e) { return math.Load(e).exact(); })) {
      return stored;
    }
    Tensor loaded = *stored;
    for (Element& element : loaded) element = math.Load(element);
    return Share(std::move(loaded));
  }

  // A computed shape or index may come out otherwise here than it did for the verifier.
  bool KeepsItsTypes(const Node& node, const NodeView& view) const {
    bool computed = false;
    ForEachOperand(node, [&](ValueId id) { computed = computed || graph_[id].fixed; });
    if (!computed) return true;
    const absl::StatusOr<ResultTypes> types = node.op->infer(view);
    for (size_t i = 0; types.ok() && i < node.results.size(); ++i) {
      if (view.wants(i) && (*types)[i] != graph_[node.results[i]].type) return false;
    }
    return types.ok();
  }

  // Also charges the node to the budgets.
  bool CanEvaluate(const Node& node, const NodeView& view) {
    bool possible = node.op != nullptr;
    double elements = 0;
    ForEachResult(node, [&](ValueId id) {
      const int64_t count = ElementCount(graph_[id].type.shape);
      possible = possible && !graph_[id].opaque && count <= kMaxEvaluatedElements;
      elements += static_cast<double>(count);
    });
    if (!possible) return false;
    if (node.op->role != Role::kShapeOnly) {
      ForEachOperand(node,
                     [&](ValueId id) { possible = possible && execution_.values[id].tensor; });
    }
    if (!possible) return false;
    if (!KeepsItsTypes(node, view)) {
      execution_.may_trap = true;
      return false;
    }
    const auto work = node.op->work_per_element;
    const double operations = elements * (work != nullptr ? static_cast<double>(work(view)) : 1);
    if (operations_ + operations > kMaxOperations || stored_ + elements > kMaxStoredElements) {
      return false;
    }
    operations_ += operations;
    stored_ += elements;
    return true;
  }

  void RunNode(const Node& node) {
    if (node.op != nullptr && node.op->role == Role::kIdentity) {
      execution_.values[node.results[0]] = execution_.values[node.operands[0].value];
      return;
    }
    const auto lookup = [this](ValueId id) { return execution_.values[id].tensor.get(); };
    const NodeView view(graph_, node, lookup);
    const bool random = node.op == nullptr
                            ? node.opaque->random
                            : node.op->is_random != nullptr && node.op->is_random(view);
    const bool arbitrary = random || (!unjudged_.empty() && unjudged_[&node - graph_.nodes.data()]);
    if (CanEvaluate(node, view)) {
      Evaluation evaluation(graph_, node, lookup, precision_);
      evaluation.Run();
      Store(node, evaluation, arbitrary);
    } else {
      StoreTokens(node, random);
    }
    bool tainted = arbitrary;
    ForEachOperand(node, [&](ValueId id) { tainted = tainted || execution_.values[id].arbitrary; });
    ForEachResult(node, [&](ValueId id) { execution_.values[id].arbitrary = tainted; });
  }

  void Store(const Node& node, Evaluation& evaluation, bool arbitrary) {
    execution_.may_trap = execution_.may_trap || evaluation.may_trap();
    for (size_t i = 0; i < node.results.size(); ++i) {
      if (!evaluation.wants(i)) continue;
      Tensor& result = evaluation.result(i);
      if (arbitrary && precision_.bounded) std::ranges::fill(result, Element::Unknown());
      if (plain_ != nullptr && plain_->values[node.results[i]].tensor) {
        CapErrors(*plain_->values[node.results[i]].tensor, precision_, result);
      }
      execution_.values[node.results[i]].tensor = Share(std::move(result));
    }
  }

  // Two undefined values are equal only if they come about in the same way.
  uint64_t DerivationOf(ValueId id) {
    if (derivations_.empty()) derivations_ = Derivations(graph_);
    return derivations_[id];
  }

  void StoreTokens(const Node& node, bool random) {
    const bool known = node.op != nullptr && !random;
    Hasher whole;
    Hasher known_part;
    Hasher opaque_part;
    whole.Add(graph_.version).Add(Meaning(node));
    if (node.has_effect()) whole.Add(++effects_);
    (known ? known_part : opaque_part).Add(Meaning(node));
    // A known operator may commute.
    uint64_t opaque_operands = 0;
    for (size_t i = 0; i < node.operands.size(); ++i) {
      if (!node.operands[i].present()) continue;
      const Computed& operand = execution_.values[node.operands[i].value];
      const bool undefined =
          operand.tensor && std::ranges::any_of(*operand.tensor, &Element::unknown);
      const uint64_t token = undefined        ? DerivationOf(node.operands[i].value)
                             : operand.tensor ? operand.tensor->Digest()
                                              : operand.token;
      whole.Add(i).Add(token);
      if (operand.tensor) {
        (known || undefined ? known_part : opaque_part).Add(i).Add(token);
      } else {
        known_part.Add(operand.known_part);
        opaque_operands += known ? operand.opaque_part : StableHash(i, operand.opaque_part);
      }
    }
    ForEachResult(node, [&](ValueId id) {
      const std::string name = random ? graph_[id].name : "";
      Computed& entry = execution_.values[id];
      entry.token = whole.Add(name).value();
      entry.known_part = known ? known_part.Add(name).value() : known_part.value();
      entry.opaque_part = opaque_operands + (known ? 0 : opaque_part.Add(name).value());
    });
  }

  const Graph& graph_;
  Precision precision_;
  const Execution* plain_;
  const UnjudgedNodes& unjudged_;
  Execution execution_;
  std::vector<uint64_t> derivations_;
  int effects_ = 0;
  double operations_ = 0;
  double stored_ = 0;
};

}  // namespace

Execution Interpret(const Graph& graph, const NamedTensors& inputs, Precision precision,
                    const UnjudgedNodes& unjudged) {
  // A plain evaluation shows nothing of the errors that an unjudged node may make.
  if (!precision.bounded || !unjudged.empty() || !HasExplodingBounds(graph)) {
    return Interpreter(graph, precision, nullptr, unjudged).Run(inputs);
  }
  const Execution plain = Interpreter(graph, {}, nullptr, unjudged).Run(inputs);
  return Interpreter(graph, precision, &plain, unjudged).Run(inputs);
}

}  // namespace rwfuzz
