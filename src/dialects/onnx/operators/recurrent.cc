// RNN, GRU and LSTM.
#include "dialects/onnx/operators/rows.h"
#include "tensor/real_functions.h"

namespace rwfuzz::onnx_dialect {
namespace {

enum Place : uint8_t {
  kInput,
  kWeights,
  kRecurrence,
  kBias,
  kLengths,
  kFirstHidden,
  kFirstCell,
  kPeepholes
};

using Vector = std::vector<Element>;

struct Layer {
  int64_t gates = 0;
  int64_t steps = 0;
  int64_t batch = 0;
  int64_t hidden = 0;
  int64_t directions = 0;
  bool batch_first = false;
  std::vector<std::string> activations;

  Shape StateShape() const {
    return batch_first ? Shape{batch, directions, hidden} : Shape{directions, batch, hidden};
  }
  int64_t StateOffset(int64_t direction, int64_t row) const {
    return (batch_first ? row * directions + direction : direction * batch + row) * hidden;
  }
};

int64_t GatesOf(const Operator& op) { return op.name == "LSTM" ? 4 : op.name == "GRU" ? 3 : 1; }

std::vector<std::string> UsualActivations(const Layer& layer) {
  std::vector<std::string> all;
  for (int64_t direction = 0; direction < layer.directions; ++direction) {
    if (layer.gates > 1) all.emplace_back("Sigmoid");
    all.insert(all.end(), layer.gates == 4 ? 2 : 1, "Tanh");
  }
  return all;
}

absl::StatusOr<Layer> LayerOf(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckFlags(node, {"layout", "input_forget", "linear_before_reset"}));
  RWFUZZ_ASSIGN_OR_RETURN(const size_t direction,
                          Choice(node, "direction", {"forward", "reverse", "bidirectional"}));
  if (node.rank(kInput) != 3 || node.rank(kRecurrence) != 3)
    return Invalid("X and R must have rank 3");
  const Shape& x = node.shape(kInput);
  const bool batch_first = node.Flag("layout");
  Layer layer = {GatesOf(node.op()),         x[batch_first ? 1 : 0], x[batch_first ? 0 : 1],
                 node.shape(kRecurrence)[2], direction == 2 ? 2 : 1, batch_first};
  if (node.Int("hidden_size", layer.hidden) != layer.hidden)
    return WrongSize("hidden_size is not R's");
  const int64_t rows = layer.gates * layer.hidden;
  const Shape shapes[] = {x,
                          {layer.directions, rows, x[2]},
                          {layer.directions, rows, layer.hidden},
                          {layer.directions, 2 * rows},
                          {layer.batch},
                          layer.StateShape(),
                          layer.StateShape(),
                          {layer.directions, 3 * layer.hidden}};
  for (size_t i = 0; i < std::size(shapes); ++i)
    RWFUZZ_RETURN_IF_ERROR(CheckOperandShape(node, i, shapes[i]));
  layer.activations = node.Get("activations", UsualActivations(layer));
  // Nothing says which activation gets which of the parameters.
  const auto is_plain = [](const std::string& name) {
    return name == "Sigmoid" || name == "Tanh" || name == "Relu";
  };
  if (layer.activations.size() != UsualActivations(layer).size() ||
      !std::ranges::all_of(layer.activations, is_plain) || ElementCount(x) == 0 ||
      layer.hidden == 0 || !(node.Get("clip", 1.0) > 0)) {
    return Undetermined();
  }
  if (node.Find<int64_t>("hidden_size") == nullptr) RWFUZZ_RETURN_IF_ERROR(Tolerated(node));
  return layer;
}

Inferred InferRecurrent(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Layer layer, LayerOf(node));
  Shape all = layer.StateShape();
  all.insert(all.begin() + (layer.batch_first ? 1 : 0), layer.steps);
  ResultTypes types = One(node.dtype(0), all);
  types.insert(types.end(), layer.gates == 4 ? 2 : 1, {node.dtype(0), layer.StateShape()});
  return types;
}

void DrawRecurrent(Draft& d) {
  const Type x = d.Take({.min_rank = 3, .max_rank = 3, .nonempty = true});
  const bool batch_first = d.Percent(15) && d.Flag("layout");
  const auto direction =
      d.random().Pick<std::string>({"forward", "forward", "reverse", "bidirectional"});
  const Layer layer = {
      GatesOf(d.op()),          x.shape[batch_first ? 1 : 0],         x.shape[batch_first ? 0 : 1],
      d.random().Between(1, 3), direction == "bidirectional" ? 2 : 1, batch_first};
  if (direction != "forward") d.Set("direction", direction);
  d.Set("hidden_size", layer.hidden);
  const int64_t rows = layer.gates * layer.hidden;
  const auto maybe = [&](const Shape& shape) {
    d.Percent(45) ? d.TakeWeights({x.dtype, shape}) : d.Skip();
  };
  d.TakeWeights({x.dtype, {layer.directions, rows, x.shape[2]}});
  d.TakeWeights({x.dtype, {layer.directions, rows, layer.hidden}});
  maybe({layer.directions, 2 * rows});
  d.Percent(30) ? TakeIntegers(d, {DType::kI32, {layer.batch}}, 1, layer.steps) : d.Skip();
  maybe(layer.StateShape());
  if (layer.gates == 4) maybe(layer.StateShape());
  if (layer.gates == 4) maybe({layer.directions, 3 * layer.hidden});
  d.Flag("linear_before_reset");
  if (d.Percent(15)) d.Set("clip", SomeFloat(d, {0.5, 2}));
  std::vector<std::string> activations = UsualActivations(layer);
  activations.back() = d.random().Pick({"Relu", "Sigmoid"});
  if (d.Percent(15)) d.Set("activations", activations);
  d.SetResultCount(d.random().Between(1, layer.gates == 4 ? 3 : 2));
}

// One row of the batch in one direction.
class Cell {
 public:
  Cell(const Evaluation& e, const Layer& layer, int64_t direction, int64_t row)
      : e_(e),
        math_(e.math()),
        layer_(layer),
        direction_(direction),
        hidden_(layer.hidden),
        cell_(layer.hidden) {
    for (int64_t unit = 0; unit < layer.hidden; ++unit) {
      hidden_[unit] = At(kFirstHidden, layer.StateOffset(direction, row) + unit);
      cell_[unit] = At(kFirstCell, layer.StateOffset(direction, row) + unit);
    }
  }

  const Vector& hidden() const { return hidden_; }
  const Vector& cell() const { return cell_; }

  void Step(const Vector& x) {
    Vector next(layer_.hidden);
    Vector resets(layer_.gates == 3 ? layer_.hidden : 0);
    for (int64_t unit = 0; unit < std::ssize(resets); ++unit)
      resets[unit] = Activate(0, Gate(1, unit, x));
    for (int64_t unit = 0; unit < layer_.hidden; ++unit)
      next[unit] = layer_.gates == 4   ? Remember(unit, x)
                   : layer_.gates == 3 ? Update(unit, x, resets)
                                       : Activate(0, Gate(0, unit, x));
    hidden_ = std::move(next);
  }

 private:
  Element At(size_t operand, int64_t offset) const {
    return e_.has(operand) ? e_.operand(operand)[offset] : Element();
  }

  // With its half of the bias.
  Element Product(size_t matrix, int64_t gate, int64_t unit, const Vector& vector) const {
    const int64_t rows = layer_.gates * layer_.hidden;
    const int64_t row = gate * layer_.hidden + unit;
    Accumulator sum(math_);
    for (int64_t i = 0; i < std::ssize(vector); ++i)
      sum.Add(math_.Mul(At(matrix, (direction_ * rows + row) * std::ssize(vector) + i), vector[i]));
    sum.Add(At(kBias, (2 * direction_ + (matrix == kWeights ? 0 : 1)) * rows + row));
    return sum.Total();
  }

  Element Gate(int64_t gate, int64_t unit, const Vector& x) const {
    return math_.Add(Product(kWeights, gate, unit, x), Product(kRecurrence, gate, unit, hidden_));
  }

  Element Clipped(const Element& x) const {
    const auto* limit = e_.Find<double>("clip");
    return limit == nullptr ? x
                            : math_.Min(math_.Max(x, math_.Number(-*limit)), math_.Number(*limit));
  }

  Element Activate(size_t which, const Element& x) const {
    const std::string& name =
        layer_.activations[direction_ * layer_.activations.size() / layer_.directions + which];
    return name == "Relu" ? math_.Max(Clipped(x), {})
                          : math_.Apply(name == "Tanh" ? kTanh : kSigmoid, Clipped(x));
  }

  Element Update(int64_t unit, const Vector& x, const Vector& resets) const {
    Vector reset = hidden_;
    for (size_t i = 0; i < reset.size(); ++i) reset[i] = math_.Mul(resets[i], reset[i]);
    const Element recalled = e_.Flag("linear_before_reset")
                                 ? math_.Mul(resets[unit], Product(kRecurrence, 2, unit, hidden_))
                                 : Product(kRecurrence, 2, unit, reset);
    const Element fresh = Activate(1, math_.Add(Product(kWeights, 2, unit, x), recalled));
    const Element kept = Activate(0, Gate(0, unit, x));
    return math_.Add(math_.Mul(math_.Sub(math_.Number(1), kept), fresh),
                     math_.Mul(kept, hidden_[unit]));
  }

  // The gates are in the order input, output, forget, cell.
  Element Remember(int64_t unit, const Vector& x) {
    Element& cell = cell_[unit];
    const auto gate = [&](int64_t which) {
      const Element peephole = At(kPeepholes, (3 * direction_ + which) * layer_.hidden + unit);
      return Activate(0, math_.Add(Gate(which, unit, x), math_.Mul(peephole, cell)));
    };
    const Element input = gate(0);
    const Element forget = e_.Flag("input_forget") ? math_.Sub(math_.Number(1), input) : gate(2);
    cell = math_.Add(math_.Mul(forget, cell), math_.Mul(input, Activate(1, Gate(3, unit, x))));
    // Runtimes differ on whether the cell's own activation is clipped.
    if (e_.bounded() && std::abs(cell.real()) + cell.error > e_.Get<double>("clip", INFINITY))
      return Element::Unknown();
    return math_.Mul(gate(1), Activate(2, cell));
  }

  const Evaluation& e_;
  const Arithmetic math_;
  const Layer& layer_;
  const int64_t direction_;
  Vector hidden_;
  Vector cell_;
};

void EvalRecurrent(Evaluation& e) {
  const Layer layer = *LayerOf(e);
  const int64_t width = e.shape(kInput)[2];
  const double steps = static_cast<double>(layer.steps) * static_cast<double>(layer.batch);
  if (!e.Afford(steps * static_cast<double>(e.operand(kWeights).size() +
                                            2 * e.operand(kRecurrence).size())))
    return;
  const auto give = [&](size_t result, int64_t offset, const Vector& state) {
    if (e.wants(result)) std::ranges::copy(state, e.result(result).begin() + offset);
  };
  for (Odometer at({layer.directions, layer.batch}); !at.done(); at.Next()) {
    const int64_t direction = at.index()[0];
    const int64_t row = at.index()[1];
    const Element given =
        e.has(kLengths) ? e.operand(kLengths)[row] : Element::Integer(layer.steps);
    const int64_t length = given.integer();
    if (!given.exact() || length < 1 || length > layer.steps) return e.Stop();
    Cell cell(e, layer, direction, row);
    for (int64_t count = 0; count < length; ++count) {
      const int64_t step =
          direction == 1 || e.Text("direction", "") == "reverse" ? length - 1 - count : count;
      const int64_t place = layer.batch_first ? row * layer.steps + step : step * layer.batch + row;
      Vector x(width);
      for (int64_t i = 0; i < width; ++i) x[i] = e.operand(kInput)[place * width + i];
      cell.Step(x);
      give(0,
           layer.batch_first
               ? (place * layer.directions + direction) * layer.hidden
               : step * ElementCount(layer.StateShape()) + layer.StateOffset(direction, row),
           cell.hidden());
    }
    give(1, layer.StateOffset(direction, row), cell.hidden());
    give(2, layer.StateOffset(direction, row), cell.cell());
  }
}

Operator Recurrent(absl::string_view name, size_t operands, std::vector<AttributeRule> attributes) {
  attributes.insert(
      attributes.end(),
      {RealsAttribute("activation_alpha"), RealsAttribute("activation_beta"),
       TextsAttribute("activations"), RealAttribute("clip"), TextAttribute("direction"),
       IntAttribute("hidden_size"), IntAttribute("layout").Since(14)});
  std::vector<Slot> slots = {kShared, kShared, kShared, Optional(kShared),
                             Optional(Of(DType::kI32))};
  slots.resize(operands, Optional(kShared));
  return {.name = name,
          .since = 7,
          .operands = slots,
          .types = kFloatsOf22,
          .attributes = attributes,
          .required_results = 0,
          .infer = InferRecurrent,
          .draw = DrawRecurrent,
          .eval = EvalRecurrent};
}

}  // namespace

Rows RecurrentRows() {
  return {Recurrent("RNN", 6, {}), Recurrent("GRU", 6, {IntAttribute("linear_before_reset")}),
          Recurrent("LSTM", 8, {IntAttribute("input_forget")})};
}

}  // namespace rwfuzz::onnx_dialect
