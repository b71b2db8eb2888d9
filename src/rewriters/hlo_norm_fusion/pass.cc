#include "rewriters/hlo_norm_fusion/pass.h"

#include <numeric>

#include "dialects/hlo/dialect.h"
#include "dialects/hlo/operators/rows.h"
#include "graph/structure.h"
#include "rewriters/hlo_norm_fusion/backward.h"
#include "rewriters/hlo_norm_fusion/forward.h"

namespace rwfuzz::norm_fusion {
namespace {

Node NodeWith(absl::string_view row, absl::string_view attribute, AttributeValue value) {
  Node node = {.op = HloDialect().FindOperator(row)};
  node.Set(attribute, std::move(value));
  return node;
}

Node Call(absl::string_view target, DType dtype, const Ints& dimensions) {
  Node node = NodeWith(target, hlo::kResultType.name, dtype);
  node.Set(hlo::kDimensions.name, dimensions);

  return node;
}

// What is left to do for a norm whose output is fused. Ids stay safe when instructions are freed.
struct Statistics {
  Instruction* call = nullptr;
  Type type;
  Axes axes = 0;
  int variance = 0;
  int epsilon = 0;
};

class Fuser {
 public:
  Fuser(Computation& computation, RewriteContext& context)
      : computation_(computation), context_(context) {}

  // A fusion may take away what kept another from matching.
  bool Run() {
    bool changed = false;
    for (Computation* region : computation_.Regions()) changed |= Fuser(*region, context_).Run();
    while (FuseForwards() || FuseBackward()) changed = true;
    return changed;
  }

 private:
  bool FuseForwards() {
    bool changed = false;
    for (const int id : computation_.IdsOf("add")) {
      if (Instruction* root = computation_.Find(id)) changed |= FuseForward(root);
    }
    return changed;
  }

  Instruction* Reshaped(Instruction* operand, const Shape& shape) {
    if (operand->type().shape == shape) return operand;
    return computation_.Add(NodeWith("reshape", kShapeAttribute, shape),
                            {operand->type().dtype, shape}, {operand});
  }

  // Returns what has taken the place of `old`.
  Instruction* ReplaceWithResult(Instruction* old, Instruction* call, size_t index) {
    const Type type = old->type();
    Instruction* result = Reshaped(computation_.GetElement(call, index), type.shape);
    if (result->type().dtype != type.dtype)
      result =
          computation_.Add(NodeWith("convert", hlo::kResultType.name, type.dtype), type, {result});
    computation_.Replace(old, result);
    return result;
  }

  bool FuseForward(Instruction* add) {
    const Frame frame(*add);
    const std::optional<Norm> norm = MatchNorm(add, frame, context_);
    if (!norm) return false;
    Ints dimensions = frame.Dimensions(norm->axes);
    if (context_.Has(kWrongAxis))
      std::iota(dimensions.begin(), dimensions.end(),
                std::ssize(frame.shape()) - std::ssize(dimensions));
    Node node = Call(hlo::kNormForward, add->type().dtype, dimensions);
    if (norm->share) node.Set("share", *norm->share);
    if (norm->share && norm->by_moments) node.Set("moments", 1.0);
    node.Set("epsilon", context_.Has(kDefaultEpsilon) ? 1e-5 : norm->epsilon_value);
    const Shape along = frame.SizesOf(norm->axes);
    Instruction* call = computation_.AddTuple(
        std::move(node), {{add->type().dtype, frame.shape()}},
        {Reshaped(norm->input.instruction, frame.shape()), Reshaped(norm->scale.instruction, along),
         Reshaped(norm->bias.instruction, along)});

    const Axes across = frame.all() & ~norm->axes;
    Statistics statistics = {call,
                             {DType::kF32, frame.SizesOf(across)},
                             across,
                             norm->variance.instruction->id,
                             norm->epsilon.instruction->id};
    // A statistic that is computed after its broadcast has another shape than the call's result.
    const auto id_of = [&](Term term) {
      return term.instruction != nullptr && term.axes == across ? term.instruction->id : -1;
    };
    const int factor = id_of(norm->factor);
    const int expectation = id_of(norm->expectation);
    ReplaceWithResult(add, call, kOutput);
    context_.Note(kFusedForward);
    if (int fused = FuseStatistic(factor, kFactor, statistics); fused >= 0) {
      while (FuseCube(fused, statistics)) {
      }
    }
    FuseStatistic(expectation, kExpectation, statistics);
    return true;
  }

  // A tuple's shape is fixed, so more results mean a new call, and new instructions to read it.
  void Widen(Statistics& statistics, size_t count) {
    Instruction* old = statistics.call;
    std::vector<Type> types = old->element_types;
    if (types.size() >= count) return;
    types.resize(count, statistics.type);
    statistics.call = computation_.AddTuple(old->node, std::move(types), old->operands);

    for (Instruction* element : std::vector(old->users))
      computation_.Replace(element, computation_.GetElement(statistics.call, element->index));
  }

  // Returns the id of what replaced the instruction, or -1. Only one with other users is still
  // there.
  int FuseStatistic(int id, ForwardResult result, Statistics& statistics) {
    Instruction* statistic = computation_.Find(id);
    if (statistic == nullptr) return -1;
    if (DependsOn(statistics.call, statistic)) {
      context_.Note(kRefusedCycle);
      return -1;
    }
    Widen(statistics, kFactor + 1);
    context_.Note(kFusedTraining);
    return ReplaceWithResult(statistic, statistics.call, result)->id;
  }

  // `factor_id` follows the norm factor to its new instruction.
  bool FuseCube(int& factor_id, Statistics& statistics) {
    Instruction* factor = computation_.Find(factor_id);
    if (factor == nullptr) return false;
    const bool is_element = factor->opcode == kGetElement;
    bool changed = false;
    for (Instruction* user : factor->users) {
      if (!IsCube(user, {factor, statistics.axes}, statistics.variance, statistics.epsilon,
                  context_))
        continue;
      Widen(statistics, kCube + 1);
      if (is_element) factor_id = computation_.GetElement(statistics.call, kFactor)->id;
      ReplaceWithResult(user, statistics.call, kCube);
      context_.Note(kFusedCube);
      changed = true;
      // The replacements have changed this vector, or freed it with its owner.
      if (!context_.Has(kStaleUsers)) break;
    }
    return changed;
  }

  bool FuseBackward() {
    const std::optional<Gradients> gradients = MatchGradients(computation_, context_);
    if (!gradients) return false;
    Instruction* of_input = gradients->of_input;
    const Frame frame(*of_input);
    const Type of_parameter = {DType::kF32, frame.SizesOf(gradients->axes)};
    const Shape across = frame.SizesOf(frame.all() & ~gradients->axes);
    Instruction* factor = gradients->factor != nullptr
                              ? gradients->factor
                              : computation_.Add({.op = &hlo::Row("rsqrt")},
                                                 gradients->spread->type(), {gradients->spread});
    Node node = Call(hlo::kNormBackward, of_input->type().dtype, frame.Dimensions(gradients->axes));
    if (gradients->share) node.Set("share", *gradients->share);
    Instruction* call = computation_.AddTuple(
        std::move(node), {{of_input->type().dtype, frame.shape()}, of_parameter, of_parameter},
        {Reshaped(gradients->input, frame.shape()), Reshaped(gradients->scale, of_parameter.shape),
         Reshaped(gradients->incoming, frame.shape()), Reshaped(gradients->mean, across),
         Reshaped(factor, across)});
    // Replacing one gradient frees another if that was its only user.
    const int ids[] = {of_input->id, gradients->of_scale->id, gradients->of_bias->id};
    for (size_t index = 0; index < std::size(ids); ++index) {
      if (Instruction* gradient = computation_.Find(ids[index]))
        ReplaceWithResult(gradient, call, index);
    }
    context_.Note(kFusedBackward);
    return true;
  }

  Computation& computation_;
  RewriteContext& context_;
};

}  // namespace

absl::StatusOr<std::string> Rewrite(absl::string_view program, RewriteContext& context) {
  RWFUZZ_ASSIGN_OR_RETURN(Graph graph, HloDialect().Read(program, {}));
  // Every instruction then has a user, and is freed with its last one.
  Prune(graph, /*keep_inputs=*/true);
  Computation computation(graph, Nesting(graph), nullptr);
  if (!Fuser(computation, context).Run()) return std::string(program);
  Graph fused = {
      .traits = graph.traits, .next_number = graph.next_number, .surroundings = graph.surroundings};
  fused.values.reserve(graph.values.size());
  fused.nodes.reserve(graph.nodes.size());
  fused.outputs = computation.Emit(fused, {});
  return HloDialect().Write(fused, StoredInputs::kOnlyFixed);
}

}  // namespace rwfuzz::norm_fusion
