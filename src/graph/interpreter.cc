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
              const Allowance& allowance)
      : graph_(graph), precision_(precision), plain_(plain), allowance_(allowance) {}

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
    Outcome& outcome = execution_.values[id];
    if (value.source == Source::kConstant) {
      outcome.tensor = value.data.tensor;
      if (!outcome.tensor) outcome.token = Digest(value.data);
    } else {
      const auto given = inputs.find(value.name);
      if (given != inputs.end() && given->second->type() == value.type) {
        outcome.tensor = given->second;
      }
      outcome.token = StableHash(value.name);
    }
    outcome.opaque_part = outcome.token;
    if (outcome.tensor && precision_.bounded) outcome.tensor = Loaded(outcome.tensor);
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
    if (CanEvaluate(node, view)) {
      Evaluation evaluation(graph_, node, lookup, precision_);
      evaluation.Run();
      if (allowance_) allowance_(node, evaluation);
      Store(node, evaluation, random);
    } else {
      StoreTokens(node, random);
    }
    bool tainted = random;
    ForEachOperand(node, [&](ValueId id) { tainted = tainted || execution_.values[id].random; });
    ForEachResult(node, [&](ValueId id) { execution_.values[id].random = tainted; });
  }

  void Store(const Node& node, Evaluation& evaluation, bool random) {
    execution_.may_trap = execution_.may_trap || evaluation.may_trap();
    for (size_t i = 0; i < node.results.size(); ++i) {
      if (!evaluation.wants(i)) continue;
      Tensor& result = evaluation.result(i);
      if (random && precision_.bounded) std::ranges::fill(result, Element::Unknown());
      if (plain_ != nullptr && plain_->values[node.results[i]].tensor) {
        CapErrors(*plain_->values[node.results[i]].tensor, precision_, result);
      }
      execution_.values[node.results[i]].tensor = Share(std::move(result));
    }
  }

  void StoreTokens(const Node& node, bool random) {
    const bool known = node.op != nullptr && !random;
    Hasher whole;
    Hasher known_part;
    Hasher opaque_part;
    whole.Add(Meaning(node));
    (known ? known_part : opaque_part).Add(Meaning(node));
    // A known operator may commute.
    uint64_t opaque_operands = 0;
    for (size_t i = 0; i < node.operands.size(); ++i) {
      if (!node.operands[i].present()) continue;
      const Outcome& operand = execution_.values[node.operands[i].value];
      const uint64_t token = operand.tensor ? operand.tensor->Digest() : operand.token;
      whole.Add(i).Add(token);
      if (operand.tensor) {
        (known ? known_part : opaque_part).Add(i).Add(token);
      } else {
        known_part.Add(operand.known_part);
        opaque_operands += known ? operand.opaque_part : StableHash(i, operand.opaque_part);
      }
    }
    ForEachResult(node, [&](ValueId id) {
      const std::string name = random ? graph_[id].name : "";
      Outcome& outcome = execution_.values[id];
      outcome.token = whole.Add(name).value();
      outcome.known_part = known ? known_part.Add(name).value() : known_part.value();
      outcome.opaque_part = opaque_operands + (known ? 0 : opaque_part.Add(name).value());
    });
  }

  const Graph& graph_;
  Precision precision_;
  const Execution* plain_;
  const Allowance& allowance_;
  Execution execution_;
  double operations_ = 0;
  double stored_ = 0;
};

}  // namespace

Execution Interpret(const Graph& graph, const NamedTensors& inputs, Precision precision,
                    const Allowance& allowance) {
  // A plain evaluation shows nothing of the errors that an allowance stands for.
  if (!precision.bounded || allowance || !HasExplodingBounds(graph)) {
    return Interpreter(graph, precision, nullptr, allowance).Run(inputs);
  }
  const Execution plain = Interpreter(graph, {}, nullptr, allowance).Run(inputs);
  return Interpreter(graph, precision, &plain, allowance).Run(inputs);
}

}  // namespace rwfuzz
