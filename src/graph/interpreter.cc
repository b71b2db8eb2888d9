#include "graph/interpreter.h"

#include <algorithm>

#include "absl/container/flat_hash_set.h"
#include "base/hash.h"
#include "graph/error_caps.h"
#include "graph/fingerprint.h"
#include "graph/input_values.h"
#include "graph/tokens.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

// About a second, and 400 MB.
constexpr double kMaxOperations = 1e8;
constexpr double kCheapOperations = 1e6;
constexpr double kMaxStoredElements = 1 << 24;

// What it costs to run a node on single elements.
constexpr double kOperationsPerNode = 20;

// What a value inherits from those that it depends on.
struct Taint {
  bool arbitrary = false;
  bool unrepeatable = false;

  void Add(const Computed& value) {
    arbitrary = arbitrary || value.arbitrary;
    unrepeatable = unrepeatable || value.unrepeatable;
  }
  void Mark(Computed& value) const {
    value.arbitrary = arbitrary;
    value.unrepeatable = unrepeatable;
  }
};

class Interpreter final : public Machine {
 public:
  Interpreter(const Graph& graph, Precision precision, const Execution* plain,
              const UnjudgedNodes& unjudged, double most_operations = kMaxOperations)
      : graph_(graph),
        nesting_(graph),
        precision_(precision),
        plain_(plain),
        unjudged_(unjudged),
        most_operations_(most_operations) {}

  bool EndsWithin(const NamedTensors& inputs, int trips) {
    most_trips_ = trips;
    Run(inputs);
    return trips_ <= trips;
  }

  Execution Run(const NamedTensors& inputs) {
    execution_.values.resize(graph_.values.size());
    for (ValueId id = 0; id < graph_.value_count(); ++id) {
      if (graph_[id].source != Source::kResult) LoadLeaf(id, inputs);
    }
    RunNodes(0, graph_.nodes.size());
    return std::move(execution_);
  }

  bool Spend(double operations) override {
    if (operations_ + operations > most_operations_) return false;
    operations_ += operations;
    return true;
  }

  std::optional<Values> RunRegion(size_t place, const Values& arguments) override {
    Frame& frame = *frame_;
    const Region& region = nesting_.Owned(graph_, frame.owner, place);
    const Control& control = *graph_.nodes[frame.owner].control();
    frame.stopped = control.flow == Flow::kLoop && ++trips_ > most_trips_;
    if (control.flow == Flow::kApply)
      frame.blind = !Spend(kOperationsPerNode * static_cast<double>(region.close - region.open));
    if (frame.stopped || frame.blind) return std::nullopt;
    for (size_t i = 0; i < arguments.size(); ++i)
      frame.taint.Mark(At(ArgumentsOf(graph_, region)[i]) = {arguments[i]});
    const int run = frame.runs++;
    const size_t rest = control.tests_first ? EndOfTest(graph_, region) : region.open + 1;
    RunInside(region, run, region.open + 1, rest);
    const absl::Span<const Operand> all = YieldsOf(graph_, region);
    absl::InlinedVector<Operand, 4> given(all.begin(), all.end());
    if (control.tests_first && !IsTrue(At(given[0].value).tensor)) {
      given.erase(given.begin() + 1, given.begin() + 1 + arguments.size());
      frame.stopped =
          std::ranges::any_of(given, [&](const Operand& left) { return At(left.value).undefined; });
    } else {
      RunInside(region, run, rest, region.close);
      frame.stopped = IsCutOff(graph_.nodes[region.close]);
    }
    Values yields;
    for (const Operand& yield : given) {
      frame.taint.Add(At(yield.value));
      frame.blind = frame.blind || !yields.emplace_back(At(yield.value).tensor);
    }

    return frame.stopped || frame.blind ? std::nullopt : std::optional(std::move(yields));
  }

  uint64_t place() const override { return place_; }

 private:
  // The run of one node.
  struct Frame {
    size_t owner;
    Taint taint;
    int runs = 0;
    // A region of it yields what is undefined, or what is only a token.
    bool stopped = false;
    bool blind = false;
  };

  Computed& At(ValueId id) { return execution_.values[id]; }

  void LoadLeaf(ValueId id, const NamedTensors& inputs) {
    const Value& value = graph_[id];
    Computed& entry = At(id);
    if (value.source == Source::kConstant) {
      entry.tensor = value.data.tensor;
      if (!entry.tensor) entry.token = Digest(value.data);
    } else {
      entry.token = StableHash(value.name);
    }
    if (value.source == Source::kInput || value.overridable) {
      const auto given = inputs.find(value.name);
      if (given != inputs.end() && Fits(given->second->type(), value.type))
        entry.tensor = given->second;
    }
    entry.opaque_part = entry.token;
    if (entry.tensor && precision_.bounded && !graph_.traits->ieee_floats)
      entry.tensor = Loaded(entry.tensor);
  }

  // Shares the tensor unless it has NaNs or subnormals, which enter with an error.
  SharedTensor Loaded(const SharedTensor& stored) const {
    if (stored->type().sequence) {
      Values items;
      for (const SharedTensor& item : stored->items()) items.push_back(Loaded(item));
      return Share(Tensor::Sequence(stored->dtype(), std::move(items)));
    }
    const Arithmetic math(stored->dtype(), precision_);
    if (stored->size() > kMaxEvaluatedElements || stored->IsPackedWithNormalFloats() ||
        std::ranges::all_of(*stored, [&](const Element& e) { return math.Load(e).exact(); })) {
      return stored;
    }
    Tensor loaded = *stored;
    for (Element& element : loaded) element = math.Load(element);
    return Share(std::move(loaded));
  }

  void RunNodes(size_t first, size_t end) {
    for (size_t index = first; index < end; ++index) {
      if (graph_.nodes[index].opens_region()) index = nesting_[nesting_.Around(index)].owner;
      RunNode(index);
    }
  }

  static bool IsTrue(const SharedTensor& test) {
    return test && test->size() == 1 && test->exact() && (*test)[0].bits != 0;
  }

  void RunInside(const Region& region) { RunInside(region, 0, region.open + 1, region.close); }

  void RunInside(const Region& region, int run, size_t first, size_t end) {
    if (first == end) return;
    const std::string& name = graph_[graph_.nodes[region.owner].first_result()].name;
    const uint64_t outer = std::exchange(place_, StableHash(place_, name, run));
    RunNodes(first, end);
    place_ = outer;
  }

  void NoteFailure(const Node& node, absl::string_view reason) {
    if (execution_.failure.empty() && !reason.empty())
      execution_.failure =
          absl::StrCat(node.op_name(), " '", graph_[node.first_result()].name, "': ", reason);
  }

  // Whether an operand has no value, or is not what the file declared and the verifier relied on.
  bool IsCutOff(const Node& node) {
    for (size_t i = 0, count = node.operand_count(); i < count; ++i) {
      if (!node.operands[i].present()) continue;
      const Value& value = graph_[node.operands[i].value];
      const Computed& entry = At(node.operands[i].value);
      if (entry.undefined) return true;
      if (value.opaque && value.type.known() && entry.tensor && entry.tensor->type() != value.type)
        return true;
    }
    return false;
  }

  void Stop(const Node& node) {
    execution_.may_trap = true;
    ForEachResult(node, [&](ValueId id) { At(id) = {.undefined = true}; });
  }

  void RunCall(const Node& call, const Region& callee) {
    const absl::Span<const ValueId> arguments = ArgumentsOf(graph_, callee);
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i] != kAbsent) At(arguments[i]) = At(call.operands[i].value);
    }
    RunInside(callee);
    if (IsCutOff(graph_.nodes[callee.close])) return Stop(call);
    for (size_t i = 0; i < call.results.size(); ++i) {
      if (call.results[i] != kAbsent) At(call.results[i]) = At(YieldsOf(graph_, callee)[i].value);
    }
  }

  // Each region runs once on arguments that are tokens, and so gets one for what it does.
  void RunBlindly(size_t owner, Taint& taint) {
    const bool may_trap = execution_.may_trap;
    const std::string failure = execution_.failure;
    for (size_t place = 0; place < graph_.nodes[owner].region_count(); ++place) {
      const Region& region = nesting_.Owned(graph_, owner, place);
      uint64_t token = region.depth;
      for (const ValueId id : ArgumentsOf(graph_, region)) {
        token = StableHash(token);
        At(id) = {.token = token, .known_part = token};
      }
      RunInside(region);
      tokens_.Store(graph_.nodes[region.close], false, place_);
      for (const Operand& yield : YieldsOf(graph_, region)) taint.Add(At(yield.value));
    }
    execution_.may_trap = may_trap;
    execution_.failure = failure;
  }

  bool HasOperands(const Node& node) {
    for (size_t i = 0, count = node.operand_count(); i < count; ++i) {
      const ValueId id = node.operands[i].value;
      if (id != kAbsent && !At(id).tensor &&
          !(node.op->role == Role::kShapeOnly && graph_[id].type.known()))
        return false;
    }
    return true;
  }

  // The verifier could not follow every shape, and a computed one may come out otherwise here.
  absl::StatusOr<ResultTypes> TypesInThisRun(const Node& node, const NodeView& view) const {
    if (node.control() != nullptr && !node.op->applies()) return ResultTypes();
    bool open = false;
    bool computed = false;
    // A NaN or a subnormal gives a constant an error that the verifier did not see.
    bool loosened = false;
    ForEachResult(node, [&](ValueId id) { open = open || graph_[id].opaque; });
    ForEachOperand(node, [&](ValueId id) {
      open = open || !graph_[id].type.known();
      computed = computed || graph_[id].fixed;
      loosened = loosened || (graph_[id].source == Source::kConstant &&
                              execution_.values[id].tensor != graph_[id].data.tensor);
    });
    if (!open && !computed && !loosened) return TypesOf(graph_, node);
    absl::StatusOr<ResultTypes> types = InferTypes(view.Running());
    if (loosened && absl::IsUnimplemented(types.status())) return types;
    if (types.ok()) types->resize(node.results.size());
    for (size_t i = 0; !open && i < node.results.size(); ++i) {
      if (view.wants(i) && (!types.ok() || (*types)[i] != graph_[node.results[i]].type))
        return Invalid("");
    }
    return types;
  }

  // A value that is computed again takes no more room.
  bool HasRoom(const Node& node, absl::Span<const Type> types) {
    double elements = 0;
    for (size_t i = 0; i < types.size(); ++i) {
      if (node.results[i] != kAbsent && !At(node.results[i]).tensor)
        elements += static_cast<double>(ElementCount(types[i].shape));
    }
    if (stored_ + elements > kMaxStoredElements) return false;
    stored_ += elements;
    return true;
  }

  // False if only tokens can stand for the results.
  bool Evaluate(const Node& node, const NodeView& view, Frame& frame, bool arbitrary) {
    if (node.op == nullptr || !HasOperands(node) || blind_owners_.contains(frame.owner))
      return false;
    if (precision_.bounded && graph_.traits->ieee_floats && node.op->loose_floats)
      ForEachOperand(node, [&](ValueId id) { At(id).tensor = Loaded(At(id).tensor); });
    const absl::StatusOr<ResultTypes> types = TypesInThisRun(node, view);
    if (absl::IsUnimplemented(types.status())) return false;
    if (!types.ok()) {
      NoteFailure(node, types.status().message());
      Stop(node);
      return true;
    }
    const NodeView running = view.Running();
    if (!Spend(CostOf(running, *types)) || !HasRoom(node, *types)) return false;
    Evaluation evaluation(running, *types, precision_, this);
    Frame* const outer = std::exchange(frame_, &frame);
    evaluation.Run();
    frame_ = outer;
    if (frame.stopped) evaluation.Stop();
    if (!frame.stopped && (frame.blind || evaluation.declined())) return false;
    Store(node, evaluation, arbitrary);
    return true;
  }

  void RunNode(size_t index) {
    const Node& node = graph_.nodes[index];
    if (IsCutOff(node)) return Stop(node);
    if (node.op != nullptr && node.op->is_call())
      return RunCall(node, nesting_.Owned(graph_, index, 0));
    if (node.op != nullptr && node.op->role == Role::kIdentity) {
      At(node.results[0]) = At(node.operands[0].value);
      return;
    }
    const auto lookup = [this](ValueId id) { return At(id).tensor.get(); };
    const NodeView view(graph_, node, lookup, &nesting_);
    const bool random = node.op == nullptr
                            ? node.opaque->random
                            : node.op->is_random != nullptr && node.op->is_random(view);
    const bool arbitrary = random || (!unjudged_.empty() && unjudged_[index]);
    const bool seeded = random && node.op != nullptr && node.Find(node.op->seed) != nullptr;
    Frame frame = {index, {arbitrary, arbitrary && !seeded}};
    ForEachOperand(node, [&](ValueId id) { frame.taint.Add(At(id)); });
    if (!Evaluate(node, view, frame, arbitrary)) {
      if (node.control() != nullptr) {
        // Trying again in each trip of each loop around it would take exponential time.
        blind_owners_.insert(index);
        RunBlindly(index, frame.taint);
      }
      tokens_.Store(node, random, place_);
    }
    ForEachResult(node, [&](ValueId id) { frame.taint.Mark(At(id)); });
  }

  void Store(const Node& node, Evaluation& evaluation, bool arbitrary) {
    execution_.may_trap = execution_.may_trap || evaluation.may_trap();
    NoteFailure(node, evaluation.failure());
    for (size_t i = 0; i < node.results.size(); ++i) {
      if (!evaluation.wants(i)) continue;
      Tensor& result = evaluation.result(i);
      const ValueId id = node.results[i];
      if (arbitrary && precision_.bounded) std::ranges::fill(result, Element::Unknown());
      // The plain run has only the last trip's values.
      if (plain_ != nullptr && frame_ == nullptr && plain_->values[id].tensor)
        CapErrors(*plain_->values[id].tensor, precision_, result);
      const bool defined = result.type().described() || result.type().optional;
      At(id) = {.tensor = defined ? Share(std::move(result)) : nullptr, .undefined = !defined};
    }
  }

  const Graph& graph_;
  const Nesting nesting_;
  Precision precision_;
  const Execution* plain_;
  const UnjudgedNodes& unjudged_;
  const double most_operations_;
  Execution execution_;
  Tokens tokens_{graph_, execution_};
  // Of the node whose kernel is running.
  Frame* frame_ = nullptr;
  absl::flat_hash_set<size_t> blind_owners_;
  uint64_t place_ = 0;
  int trips_ = 0;
  int most_trips_ = kMaxTrips;
  double operations_ = 0;
  double stored_ = 0;
};

// Counts the nodes outside regions, which are sure to run.
bool IsTooMuchWork(const Graph& graph) {
  const auto stored = [&](ValueId id) { return graph[id].data.tensor.get(); };
  double operations = 0;
  int depth = 0;
  for (const Node& node : graph.nodes) {
    depth += DepthStep(node);
    if (depth > 0 || node.op == nullptr || node.op->work_per_element == nullptr ||
        graph[node.first_result()].opaque)
      continue;
    // One that is past every limit costs nothing, since it is never begun.
    const double cost = CostOf(NodeView(graph, node, stored), TypesOf(graph, node));
    operations += cost <= kMaxOperations ? cost : 0;
  }
  return operations > kMaxOperations;
}

}  // namespace

bool AlwaysMayTrap(const Graph& graph, int input_sets) {
  for (int set = 0; set < input_sets; ++set) {
    if (!Interpret(graph, DrawInputs(graph, set)).may_trap) return false;
  }
  return true;
}

bool EndsWithin(const Graph& graph, const NamedTensors& inputs, int trips) {
  if (const Simulator* simulator = graph.traits->simulator)
    return simulator->run(graph, inputs, trips).trips <= trips;
  return Interpreter(graph, {}, nullptr, {}).EndsWithin(inputs, trips);
}

Execution Interpret(const Graph& graph, const NamedTensors& inputs, Precision precision,
                    const UnjudgedNodes& unjudged, Overwork overwork) {
  if (const Simulator* simulator = graph.traits->simulator)
    return simulator->run(graph, inputs, kMaxTrips);
  const double most = overwork == Overwork::kComputeWhatIsCheap && IsTooMuchWork(graph)
                          ? kCheapOperations
                          : kMaxOperations;
  // A plain evaluation shows nothing of the errors that an unjudged node may make.
  if (!precision.bounded || !unjudged.empty() || !HasExplodingBounds(graph))
    return Interpreter(graph, precision, nullptr, unjudged, most).Run(inputs);
  const Execution plain = Interpreter(graph, {}, nullptr, unjudged, most).Run(inputs);
  return Interpreter(graph, precision, &plain, unjudged, most).Run(inputs);
}

}  // namespace rwfuzz
