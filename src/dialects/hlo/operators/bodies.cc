#include "dialects/hlo/operators/bodies.h"

#include "dialects/hlo/dialect.h"
#include "dialects/hlo/operators/reducers.h"
#include "graph/region_edits.h"
#include "graph/verifier.h"

namespace rwfuzz::hlo {
namespace {

using Ids = std::vector<ValueId>;

// A computation on scalars, node by node.
class Body {
 public:
  DType TypeOf(ValueId id) const { return graph_[id].type.dtype; }
  ValueId Argument(DType dtype) { return graph_.AddInput({dtype}); }
  Ids Arguments(const DTypes& types) {
    Ids ids;
    ids.reserve(types.size());
    for (const DType dtype : types) ids.push_back(Argument(dtype));
    return ids;
  }
  ValueId Number(DType dtype, double number) {
    return graph_.AddConstant(Tensor::Scalar(dtype, number));
  }

  ValueId operator()(absl::string_view opcode, const Ids& operands,
                     std::vector<Attribute> attributes = {}) {
    const size_t end = graph_.nodes.size();
    const ValueId result = InsertNode(graph_, end, Row(opcode), operands, std::move(attributes));
    // The builder verifies the whole again.
    VerifyNode(graph_, end).IgnoreError();
    return result;
  }
  ValueId Compare(ValueId a, const char* direction, ValueId b, bool total = false) {
    return (*this)("compare", {a, b},
                   {{"direction", direction}, {std::string(kTotalOrder.name), int64_t{total}}});
  }
  ValueId Convert(ValueId a, DType dtype) {
    return TypeOf(a) == dtype ? a
                              : (*this)("convert", {a}, {{std::string(kResultType.name), dtype}});
  }

  Graph Yield(Ids values) {
    graph_.outputs = std::move(values);
    return std::move(graph_);
  }

 private:
  Graph graph_ = {.traits = &HloDialect().traits()};
};

// The extreme value, and the least of the others that go with it, as argmax finds them.
Combiner Extreme(const DTypes& types, Random& random) {
  Body body;
  const Ids a = body.Arguments(types);
  const Ids b = body.Arguments(types);
  const bool largest = random.Percent(60);
  ValueId wins = body.Compare(a[0], largest ? "GT" : "LT", b[0]);
  if (IsFloat(types[0]) && random.Percent(60))
    wins = body("or", {wins, body.Compare(a[0], "NE", a[0])});
  Ids chosen = {body("select", {wins, a[0], b[0]})};
  std::vector<Element> identities = {
      FindReducer(largest ? "maximum" : "minimum", types[0])->IdentityIn(types[0])};
  for (size_t i = 1; i < types.size(); ++i) {
    const ValueId breaks_tie =
        body("and", {body.Compare(a[0], "EQ", b[0]), body.Compare(a[i], "LT", b[i])});
    chosen.push_back(body("select", {body("or", {wins, breaks_tie}), a[i], b[i]}));
    identities.push_back(
        random.Percent(50) ? Element() : FindReducer("minimum", types[i])->IdentityIn(types[i]));
  }
  return {body.Yield(std::move(chosen)), std::move(identities)};
}

// A reducer, perhaps in a longer form.
ValueId Combine(Body& body, ValueId a, ValueId b, Random& random, Element& identity) {
  const DType dtype = body.TypeOf(a);
  if (kIntegerTypes.contains(dtype) && random.Percent(10)) {
    identity = {};
    return body("add", {body("add", {a, b}), body("multiply", {a, b})});
  }
  const Reducer& reducer = DrawReducer(dtype, random);
  identity = reducer.IdentityIn(dtype);
  const bool widens = (dtype == DType::kF16 || dtype == DType::kBF16) && random.Percent(50);
  const DType wide = widens ? DType::kF32 : dtype;
  if (random.Percent(30)) std::swap(a, b);
  return body.Convert(body(reducer.opcode, {body.Convert(a, wide), body.Convert(b, wide)}), dtype);
}

// What is compared in place of a value.
ValueId Key(Body& body, ValueId value, size_t kind) {
  const DType dtype = body.TypeOf(value);
  if (kind == 0 && IsFloat(dtype)) {
    // As JAX makes all zeros and all NaNs alike.
    const ValueId zero = body.Number(dtype, 0);
    const ValueId number = body("select", {body.Compare(value, "EQ", zero), zero, value});
    return body("select", {body.Compare(value, "NE", value), body.Number(dtype, NAN), number});
  }
  if (kind == 1 && (IsFloat(dtype) || IsSigned(dtype))) return body("abs", {value});
  if (kind == 2 && dtype != DType::kBool) return body("negate", {value});
  return kind == 3 ? body.Convert(value, IsFloat(dtype) ? DType::kF64 : DType::kI32) : value;
}

const Operator& SomeRowLike(const Operator& model, DType dtype, Random& random) {
  std::vector<const Operator*> alike;
  for (const Operator& row : HloDialect().operators()) {
    if (row.infer == model.infer && row.operands.size() == model.operands.size() &&
        row.weight > 0 && row.types.At(0).contains(dtype))
      alike.push_back(&row);
  }
  return *random.PickFrom(alike);
}

}  // namespace

Combiner DrawCombiner(const DTypes& types, Random& random) {
  if (types.size() <= 2 && random.Percent(45)) return Extreme(types, random);
  Body body;
  const Ids a = body.Arguments(types);
  const Ids b = body.Arguments(types);
  Ids combined(types.size());
  std::vector<Element> identities(types.size());
  for (size_t i = 0; i < types.size(); ++i)
    combined[i] = Combine(body, a[i], b[i], random, identities[i]);
  return {body.Yield(std::move(combined)), std::move(identities)};
}

Graph DrawUpdate(const DTypes& types, Random& random) {
  Body body;
  const Ids old = body.Arguments(types);
  Ids updated = body.Arguments(types);
  const bool overwrites = random.Percent(35);
  for (size_t i = 0; i < types.size() && !overwrites; ++i) {
    const bool subtracts = types[i] != DType::kBool && random.Percent(15);
    updated[i] =
        body(subtracts ? "subtract" : DrawReducer(types[i], random).opcode, {old[i], updated[i]});
  }
  return body.Yield(std::move(updated));
}

Graph DrawComparator(const DTypes& types, Random& random) {
  Body body;
  std::vector<Ids> pairs;
  pairs.reserve(types.size());
  for (const DType dtype : types) pairs.push_back(body.Arguments({dtype, dtype}));
  if (random.Percent(20)) random.Shuffle(pairs);
  if (random.Percent(65)) pairs.resize(1);
  ValueId before = kAbsent;
  for (const Ids& pair : pairs) {
    const size_t kind = random.Index(7);
    const ValueId a = Key(body, pair[0], kind);
    const ValueId b = Key(body, pair[1], kind);
    const bool total = IsFloat(body.TypeOf(a)) && (kind == 0 || random.Percent(40));
    const ValueId less = body.Compare(a, random.Percent(60) ? "LT" : "GT", b, total);
    before = before == kAbsent
                 ? less
                 : body("or", {less, body("and", {body.Compare(a, "EQ", b, total), before})});
  }
  return body.Yield({before});
}

Graph DrawChoice(DType type, Random& random) {
  Body body;
  const Ids pair = body.Arguments({type, type});
  return body.Yield({body.Compare(pair[0], random.Pick({"GE", "GE", "LE", "GT", "LT"}), pair[1])});
}

Graph DrawFunction(const DTypes& types, Random& random) {
  Body body;
  const Ids arguments = body.Arguments(types);
  ValueId value = random.PickFrom(arguments);
  for (int steps = random.Pick({0, 1, 1, 1, 1, 2, 3}); steps > 0; --steps) {
    const DType dtype = body.TypeOf(value);
    if (random.Percent(30)) {
      value = body(SomeRowLike(Row("negate"), dtype, random).name, {value});
      continue;
    }
    Ids operands = {value, random.Percent(75) ? body.Convert(random.PickFrom(arguments), dtype)
                                              : body.Number(dtype, random.Pick({0, 1, 2}))};
    random.Shuffle(operands);
    value = random.Percent(15) ? body.Compare(operands[0], "LT", operands[1])
                               : body(SomeRowLike(Row("add"), dtype, random).name, operands);
  }
  return body.Yield({value});
}

}  // namespace rwfuzz::hlo
