// while, conditional, call and map.
//
// A while has one region, which yields its condition and then what its body gives. That region and
// a conditional's may read values from outside, which the writer passes in.
#include "dialects/hlo/operators/applying.h"
#include "graph/region_edits.h"

namespace rwfuzz::hlo {
namespace {

constexpr absl::string_view kBranch[] = {"branch"};
constexpr absl::string_view kBody[] = {"body"};

Inferred OperandTypes(const NodeView& view) {
  ResultTypes types;
  for (size_t i = 0; i < view.operand_count(); ++i) types.push_back(view.type(i));
  return types;
}

Inferred InferWhile(const NodeView& view) {
  if (view.yield_count(0) != view.operand_count() + 1 || view.yielded(0, 0) != Type{DType::kBool})
    return Invalid("its condition must give a pred, and its body what it takes");
  for (size_t i = 0; i < view.operand_count(); ++i) {
    if (!view.type(i).known() || view.yielded(0, i + 1) != view.type(i))
      return Invalid("it carries ", ToString(view.type(i)), " as ",
                     ToString(view.yielded(0, i + 1)));
  }
  return AllOf(view, *OperandTypes(view));
}

void EvaluateWhile(Evaluation& run) {
  Values values;
  for (size_t i = 0; i < run.operand_count(); ++i) values.push_back(Share(run.operand(i)));
  for (int64_t trips = 0;; ++trips) {
    const std::optional<Values> yields = run.machine()->RunRegion(0, values);
    if (!yields) return;
    // A run may then never end.
    if (!yields->front()->exact()) return run.Stop();
    if (yields->size() == 1 && trips != run.Int(kKnownTrips.name, trips))
      return run.Fail(absl::StrCat("it makes ", trips, " trips, not its known_trip_count"));
    if (yields->size() == 1) break;
    values.assign(yields->begin() + 1, yields->end());
  }
  for (size_t i = 0; i < values.size(); ++i) run.result(i) = *values[i];
}

// A counter that goes on for some trips, and never leaves its type's range.
struct Counter {
  DType dtype = DType::kI32;
  int64_t start = 0;
  int64_t step = 1;
  int64_t bound = 0;
  // How the counter compares with the bound while the loop goes on, and the bound with it.
  const char* direction = "LT";
  const char* mirrored = "GT";

  static Counter Draw(Random& random) {
    Counter counter;
    if (random.Percent(25)) counter.dtype = PickType(kIntegerTypes | DType::kF32, random);
    const int64_t trips = random.Percent(85) ? random.Pick({0, 1, 1, 1, 2, 2, 3, 4})
                                             : random.Pick({5, 7, 8, 9, 16, 17, 33, 64, 65, 130});
    const int64_t stride = random.Percent(55) ? 1 : random.Pick({2, 2, 3, 4, 5, 7});
    const bool falls = random.Percent(22);
    counter.start = random.Percent(45) ? 0 : random.Between(-6, 6);
    counter.step = falls ? -stride : stride;
    const auto range = [&] {
      return std::minmax(
          {counter.start - stride, counter.start + stride, counter.start + trips * counter.step});
    };
    if (kUnsignedTypes.contains(counter.dtype))
      counter.start -= std::min<int64_t>(range().first, 0);
    if (ByteWidth(counter.dtype) == 1 && std::max(-range().first, range().second) > 120)
      counter.dtype = DType::kI16;
    const int64_t end = counter.start + trips * counter.step;
    const int64_t sign = falls ? -1 : 1;
    const int64_t slack = random.Between(0, stride - 1);
    const size_t kind = random.Index(10);
    const bool inclusive = kind >= 7;
    counter.bound = kind == 0 ? end : end - sign * (slack + (inclusive ? 1 : 0));
    const char* less = inclusive ? "LE" : "LT";
    const char* greater = inclusive ? "GE" : "GT";
    counter.direction = kind == 0 ? "NE" : falls ? greater : less;
    counter.mirrored = kind == 0 ? "NE" : falls ? less : greater;
    return counter;
  }
};

// Gives a newly made loop its counter.
class CounterMaker {
 public:
  CounterMaker(Graph& graph, const Region& region, Random& random)
      : graph_(graph), region_(region), random_(random), counter_(Counter::Draw(random)) {}

  void Run() {
    // An input takes the values 0 to 3.
    const bool is_free = counter_.step > 0 && counter_.direction[0] == 'L' &&
                         !IsFloat(counter_.dtype) && random_.Percent(20);
    const bool starts_freely = is_free && random_.Percent(40);
    const ValueId count =
        AddCarried(graph_, region_, starts_freely ? Input() : Number(counter_.start, 0));
    const ValueId bound = is_free && !starts_freely ? Input() : Number(counter_.bound, 80);
    const bool mirrored = random_.Percent(15);
    const ValueId test =
        Insert(region_.open + 1, "compare", {mirrored ? bound : count, mirrored ? count : bound},
               {{"direction", mirrored ? counter_.mirrored : counter_.direction},
                {std::string(kTotalOrder.name), int64_t{0}}});
    Yield(0) = test;
    const ValueId next = Next(count);
    Yield(1) = next;
    if (random_.Percent(40)) MixIn(random_.Percent(75) ? count : next);
    if (Nesting(graph_).Around(region_.owner) == kNoRegion && random_.Percent(25))
      graph_.outputs.push_back(graph_.nodes[region_.owner].results[0]);
    if (random_.Percent(35)) SwapPlaces(random_.Index(graph_.nodes[region_.owner].results.size()));
  }

 private:
  ValueId Input() { return graph_.AddInput({counter_.dtype}); }
  ValueId Number(int64_t number, int local_percent) {
    const ValueId id =
        graph_.AddConstant(Tensor::Scalar(counter_.dtype, static_cast<double>(number)));
    graph_[id].local = random_.Percent(local_percent);
    return id;
  }
  ValueId& Yield(size_t place) { return graph_.nodes[region_.close].operands[place + 1].value; }
  ValueId Insert(size_t position, absl::string_view opcode, absl::Span<const ValueId> operands,
                 std::vector<Attribute> attributes = {}) {
    ++region_.close;
    ++region_.owner;
    return InsertNode(graph_, position, Row(opcode), operands, std::move(attributes));
  }

  ValueId Next(ValueId count) {
    const bool subtracts = kUnsignedTypes.contains(counter_.dtype)
                               ? counter_.step < 0
                               : random_.Percent(counter_.step < 0 ? 60 : 5);
    const ValueId step = Number(subtracts ? -counter_.step : counter_.step, 85);
    const bool swapped = !subtracts && random_.Percent(15);
    return Insert(region_.close, subtracts ? "subtract" : "add",
                  {swapped ? step : count, swapped ? count : step});
  }

  // So that each trip does something else.
  void MixIn(ValueId count) {
    const ValueId carried = Yield(2);
    const Type type = graph_[carried].type;
    if (!type.known() || type.dtype == DType::kBool) return;
    ValueId term =
        Insert(region_.close, "convert", {count}, {{std::string(kResultType.name), type.dtype}});
    term = Insert(
        region_.close, "broadcast", {term},
        {{std::string(kResultShape.name), type.shape}, {std::string(kDimensions.name), Ints()}});
    const ValueId sum = Insert(region_.close, "add", {carried, term});
    Yield(2) = sum;
  }

  void SwapPlaces(size_t other) {
    Node& owner = graph_.nodes[region_.owner];
    auto& arguments = graph_.nodes[region_.open].results;
    std::swap(owner.operands[0], owner.operands[other]);
    std::swap(owner.results[0], owner.results[other]);
    std::swap(arguments[1], arguments[1 + other]);
    std::swap(Yield(1), Yield(1 + other));
  }

  Graph& graph_;
  Region region_;
  Random& random_;
  const Counter counter_;
};

Inferred InferConditional(const NodeView& view) {
  if (view.rank(0) != 0 || (view.dtype(0) == DType::kBool && view.region_count() != 2))
    return Invalid("it needs an index, or a pred and two branches");
  ResultTypes types;
  for (size_t i = 0; i < view.yield_count(0); ++i) types.push_back(view.yielded(0, i));
  for (size_t branch = 0; branch < view.region_count(); ++branch) {
    bool alike = view.yield_count(branch) == types.size();
    for (size_t i = 0; alike && i < types.size(); ++i)
      alike = types[i].known() && view.yielded(branch, i) == types[i];
    if (!alike) return Invalid("its branches give different shapes");
  }
  return AllOf(view, std::move(types));
}

// An index that is out of range takes the last branch.
void EvaluateConditional(Evaluation& run) {
  const Element choice = run.operand(0)[0];
  if (!choice.exact()) return run.Stop();
  const size_t branch = run.dtype(0) == DType::kBool
                            ? 1 - choice.bits
                            : std::min<uint64_t>(choice.bits, run.region_count() - 1);
  const std::optional<Values> yields = run.machine()->RunRegion(branch, {});
  for (size_t i = 0; yields && i < yields->size(); ++i) run.result(i) = *(*yields)[i];
}

void DrawConditional(Graph& graph, const Region& region, Random& random) {
  const auto branches = static_cast<int64_t>(graph.nodes[region.owner].region_count());
  const bool by_pred = branches == 2 && random.Percent(65);
  const Type type = {by_pred ? DType::kBool : DType::kI32};
  const int64_t choice = by_pred ? random.Between(0, 1) : random.Between(-1, branches);
  graph.nodes[region.owner].operands[0].value =
      random.Percent(65) ? graph.AddInput(type)
                         : graph.AddConstant(Tensor(type, Element::Integer(choice)));
}

Inferred InferMap(const NodeView& view) {
  RWFUZZ_RETURN_IF_ERROR(CheckAlike(view, 0, view.operand_count()));
  RWFUZZ_RETURN_IF_ERROR(CheckOnePrecision(view));
  return ResultTypes{{view.Get(kResultType.name, DType::kF32), view.shape(0)}};
}

void DrawMap(Draft& draft) {
  Graph body = DrawFunction(TakeAlike(draft, draft.Take({}), draft.random().Pick({1, 2, 2, 3})),
                            draft.random());
  draft.Set(kResultType.name, body[body.outputs[0]].type.dtype);
  draft.AddRegion(std::move(body));
}

void EvaluateMap(Evaluation& run) {
  for (int64_t i = 0; i < run.result().size() && !run.declined(); ++i)
    run.result()[i] = Call(run, 0, TupleAt(run, 0, run.operand_count(), i))[0];
}

constexpr Control kWhile = {
    .flow = Flow::kLoop,
    .regions = kBody,
    .steering_yields = 1,
    .carried = [](const NodeView& view) { return view.operand_count(); },
    .arguments = OperandTypes,
    .draw = [](Graph& graph, const Region& region,
               Random& random) { CounterMaker(graph, region, random).Run(); },
    .tests_first = true};
constexpr Control kConditional = {.flow = Flow::kBranch,
                                  .regions = kBranch,
                                  .steering_operands = 1,
                                  .draw = DrawConditional,
                                  .more_regions = true};
constexpr Control kMapping = {.flow = Flow::kApply,
                              .regions = kToApply,
                              .arguments = [](const NodeView& view) -> Inferred {
                                return ScalarTypes(view, view.operand_count());
                              },
                              .yields =
                                  [](const NodeView& view, size_t /*region*/) {
                                    return ResultTypes{{view.Get(kResultType.name, DType::kF32)}};
                                  }};

}  // namespace

Rows ControlFlowRows() {
  Operator call = CallRow("call");
  call.infer = [](const NodeView& view) -> Inferred {
    ResultTypes types;
    for (size_t i = 0; i < view.yield_count(0); ++i) types.push_back(view.yielded(0, i));
    return AllOf(view, std::move(types));
  };
  call.weight = 1;
  return {call,
          {.name = "while",
           .operands = {OneOrMore(Of(kAnyType))},
           .types = kAnyType,
           .attributes = {kKnownTrips},
           .infer = InferWhile,
           .eval = EvaluateWhile,
           .control = &kWhile,
           .weight = 5},
          {.name = "conditional",
           .operands = {Of(TypeSet{DType::kBool, DType::kI32})},
           .types = kAnyType,
           .infer = InferConditional,
           .eval = EvaluateConditional,
           .control = &kConditional,
           .weight = 2},
          Applying(kMapping, {.name = "map",
                              .attributes = {kResultType},
                              .infer = InferMap,
                              .draw = DrawMap,
                              .eval = EvaluateMap})};
}

}  // namespace rwfuzz::hlo
