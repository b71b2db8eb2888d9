// Operators that run sub-graphs, and the call of a model's own function.
#include "dialects/onnx/dialect.h"
#include "dialects/onnx/operators/rows.h"
#include "graph/region_edits.h"
#include "tensor/kernels/movement.h"

namespace rwfuzz::onnx_dialect {
namespace {

constexpr absl::string_view kBranches[] = {"then_branch", "else_branch"};
constexpr absl::string_view kBody[] = {"body"};

ValueId Insert(Graph& graph, size_t position, absl::string_view op,
               absl::Span<const ValueId> operands, std::vector<Attribute> attributes = {}) {
  return InsertNode(graph, position, *OnnxDialect().FindOperator(op), operands,
                    std::move(attributes));
}

absl::Status CheckResults(const NodeView& node, const ResultTypes& types) {
  if (types.size() != node.result_count())
    return Invalid("its body gives ", types.size(), " results");
  for (const Type& type : types) {
    if (type.described()) RWFUZZ_RETURN_IF_ERROR(CheckResultType(node, type.dtype));
    if ((type.sequence && node.version() < 13) || (type.optional && node.version() < 16))
      return Invalid("version ", node.version(), " gives no ", ToString(type));
  }
  return absl::OkStatus();
}

absl::Status CheckSingle(const Type& type, DType dtype) {
  const bool fits = type.dtype == dtype && !type.container() && ElementCount(type.shape) == 1;
  return fits || !type.described() ? absl::OkStatus()
                                   : Invalid(ToString(type), " is no single ", Name(dtype));
}

// Empty if a run may go either way.
std::optional<int64_t> Decision(const Tensor* single) {
  if (single == nullptr || single->size() != 1 || !single->exact() || IsFloat(single->dtype()))
    return std::nullopt;
  return (*single)[0].integer();
}

void Give(Evaluation& e, absl::Span<const SharedTensor> values) {
  for (size_t i = 0; i < values.size(); ++i) e.result(i) = *values[i];
}

Values OperandsFrom(const Evaluation& e, size_t first, size_t count) {
  Values values;
  for (size_t i = first; i < first + count; ++i) values.push_back(Share(e.operand(i)));
  return values;
}

Type StackedType(Type item, int64_t axis, std::optional<int64_t> count) {
  if (!item.described() || item.sizes == Sizes::kUnranked) return item;
  if (!count || *count <= 0 || item.sizes == Sizes::kOpen)
    return OpenType(item.dtype, item.rank() + 1);
  item.shape.insert(item.shape.begin() + axis, *count);
  return item;
}

// Nothing says what shape no trips give.
void Stack(Evaluation& e, const Values& items, int64_t axis, size_t result) {
  if (items.empty()) return;
  if (std::ssize(items) * items[0]->size() > kMaxEvaluatedElements) return e.Decline();
  std::optional<Tensor> stacked =
      kernels::Joined(items, axis < 0 ? axis + items[0]->rank() + 1 : axis, true);
  if (!stacked) return e.Fail("a scan output changes its shape");
  if (e.failure().empty()) e.result(result) = *std::move(stacked);
}

Inferred InferIf(const NodeView& node) {
  if (node.yield_count(0) != node.yield_count(1))
    return Invalid("the branches give different numbers of values");
  RWFUZZ_RETURN_IF_ERROR(CheckSingle(node.type(0), DType::kBool));
  ResultTypes types;
  for (size_t i = 0; i < node.yield_count(0); ++i) {
    const Type& yes = node.yielded(0, i);
    const Type& no = node.yielded(1, i);
    types.push_back(Join(yes, no));
    if (yes.described() && no.described() && !types.back().described())
      return Invalid("the branches give ", ToString(yes), " and ", ToString(no));
    // Only since opset 11 may their shapes differ.
    if (node.version() < 11 && yes != no) types.back() = {};
  }
  RWFUZZ_RETURN_IF_ERROR(CheckResults(node, types));
  return types;
}

void EvalIf(Evaluation& e) {
  const std::optional<int64_t> condition = Decision(e.Known(0));
  if (!condition) return e.Stop();
  if (const auto yields = e.machine()->RunRegion(*condition != 0 ? 0 : 1, {})) Give(e, *yields);
}

void DrawIf(Graph& graph, const Region& region, Random& random) {
  const Type type = {DType::kBool, Shape(random.Percent(85) ? 0 : 1, 1)};
  graph.nodes[region.owner].operands[0].value =
      random.Percent(50) ? graph.AddInput(type)
                         : graph.AddConstant(Tensor(type, Element::Bool(random.Percent(50))));
}

size_t LoopCarried(const NodeView& node) { return std::max<size_t>(node.operand_count(), 2) - 2; }

Inferred LoopArguments(const NodeView& node) {
  if (node.operand_count() < 2) return Invalid("operand 1 is missing");
  if (node.has(0)) RWFUZZ_RETURN_IF_ERROR(CheckSingle(node.type(0), DType::kI64));
  if (node.has(1)) RWFUZZ_RETURN_IF_ERROR(CheckSingle(node.type(1), DType::kBool));
  ResultTypes types = {{DType::kI64, {}}, {DType::kBool, {}}};
  for (size_t i = 2; i < node.operand_count(); ++i) types.push_back(node.type(i));
  return types;
}

Inferred InferLoop(const NodeView& node) {
  RWFUZZ_RETURN_IF_ERROR(CheckSingle(node.yielded(0, 0), DType::kBool));
  const bool goes_on = (!node.has(1) || Decision(node.Known(1)) == 1) &&
                       (node.HandsOn(0, 1, 0) || Decision(node.KnownYield(0, 0)) == 1);
  ResultTypes types;
  for (size_t i = 1; i < node.yield_count(0); ++i) {
    const Type& yielded = node.yielded(0, i);
    if (i <= LoopCarried(node)) {
      types.push_back(node.argument(0, i + 1));
      types.back().optional = yielded.optional;
    } else if (yielded.container()) {
      return Invalid("a scan output cannot be ", ToString(yielded));
    } else {
      types.push_back(StackedType(yielded, 0, goes_on ? Decision(node.Known(0)) : std::nullopt));
    }
  }
  RWFUZZ_RETURN_IF_ERROR(CheckResults(node, types));
  return types;
}

void EvalLoop(Evaluation& e) {
  const size_t carried = LoopCarried(e);
  const std::optional<int64_t> limit = e.has(0) ? Decision(e.Known(0)) : INT64_MAX;
  std::optional<int64_t> goes_on = e.has(1) ? Decision(e.Known(1)) : 1;
  Values values = OperandsFrom(e, 2, carried);
  std::vector<Values> scans(e.result_count() - carried);
  for (int64_t trip = 0; trip < limit.value_or(1); ++trip) {
    // Without a condition the specification ignores the body's, and runtimes do not.
    if (!limit || !goes_on || (!e.has(1) && goes_on == 0)) return e.Stop();
    if (goes_on == 0) break;
    values.insert(values.begin(), {Share(Tensor({DType::kI64, {}}, Element::Integer(trip))),
                                   Share(Tensor::Scalar(DType::kBool, 1))});
    const std::optional<Values> yields = e.machine()->RunRegion(0, values);
    if (!yields) return;
    goes_on = Decision(yields->front().get());
    values.assign(yields->begin() + 1, yields->begin() + 1 + carried);
    for (size_t i = 0; i < scans.size(); ++i) scans[i].push_back((*yields)[1 + carried + i]);
  }
  for (size_t i = 0; i < carried; ++i) {
    if (values[i]->type().optional && !e.yielded(0, i + 1).optional) return e.Stop();
  }
  Give(e, values);
  for (size_t i = 0; i < scans.size(); ++i) Stack(e, scans[i], 0, carried + i);
}

// It ends after three trips at most.
void DrawLoop(Graph& graph, const Region& region, Random& random) {
  const ValueId trip = ArgumentsOf(graph, region)[0];
  const ValueId condition = ArgumentsOf(graph, region)[1];
  const bool counts_itself = random.Percent(25);
  auto& operands = graph.nodes[region.owner].operands;
  if (!counts_itself || random.Percent(60)) {
    operands[0].value =
        random.Percent(35)
            ? graph.AddInput({DType::kI64, {}})
            : graph.AddConstant(Tensor::Scalar(DType::kI64, random.Pick({0, 1, 1, 2, 2, 3})));
  }
  if (counts_itself || random.Percent(70)) {
    operands[1].value =
        random.Percent(25)
            ? graph.AddInput({DType::kBool, {}})
            : graph.AddConstant(Tensor::Scalar(DType::kBool, random.Percent(88) ? 1 : 0));
  }
  size_t close = region.close;
  ValueId goes_on = condition;
  if (counts_itself) {
    const ValueId real = Insert(graph, close++, "Cast", {trip}, {{"to", DType::kF32}});
    goes_on =
        Insert(graph, close++, "Less",
               {real, graph.AddConstant(Tensor::Scalar(DType::kF32, random.Pick({0, 1, 2})))});
  } else if (random.Percent(85)) {
    goes_on = Insert(graph, close++, "Identity", {condition});
  }
  graph.nodes[close].operands[1].value = goes_on;
  const ValueId first = graph.nodes[close].operands[2].value;
  if (const DType dtype = graph[first].type.dtype;
      graph[first].type.known() && kFloatTypes.contains(dtype) && random.Percent(25)) {
    const ValueId number = Insert(graph, close++, "Cast", {trip}, {{"to", dtype}});
    const ValueId sum = Insert(graph, close++, "Add", {first, number});
    graph.nodes[close].operands[2].value = sum;
  }
}

// In opset 8, Scan has sequence lengths first, and every tensor has a batch axis.
size_t BatchAxes(const NodeView& node) { return node.version() == 8 ? 1 : 0; }

size_t ScanCarried(const NodeView& node) {
  const int64_t all =
      static_cast<int64_t>(node.operand_count()) - static_cast<int64_t>(BatchAxes(node));
  return all - std::clamp<int64_t>(node.Int("num_scan_inputs", 0), 0, all);
}

int64_t Entry(const NodeView& node, absl::string_view list, size_t place) {
  const Ints* entries = node.Find<Ints>(list);
  return entries != nullptr && place < entries->size() ? (*entries)[place] : 0;
}

// The length of the scanned axis, which it drops from `type`.
absl::StatusOr<int64_t> DropScannedAxis(const NodeView& node, size_t place, Type& type) {
  RWFUZZ_ASSIGN_OR_RETURN(const int64_t axis,
                          NormalizeAxis(Entry(node, "scan_input_axes", place), type.rank()));
  const int64_t length = type.shape[axis];
  type.shape.erase(type.shape.begin() + axis);
  return length;
}

struct Scanning {
  ResultTypes arguments;
  std::optional<int64_t> length;
  std::optional<int64_t> batch;
};

absl::StatusOr<Scanning> ScanningOf(const NodeView& node) {
  const size_t first = BatchAxes(node);
  const size_t carried = ScanCarried(node);
  const auto scanned = static_cast<int64_t>(node.operand_count() - first - carried);
  if (scanned < 1 || scanned != node.Int("num_scan_inputs", 0))
    return Invalid("num_scan_inputs is out of range");
  for (const char* list : {"scan_input_axes", "scan_input_directions", "directions"}) {
    if (std::ssize(node.Get(list, Ints(scanned))) != scanned)
      return Invalid(list, " has another length");
  }
  Scanning scanning;
  for (size_t i = first; i < node.operand_count(); ++i) {
    Type& type = scanning.arguments.emplace_back(node.type(i));
    if (type.container()) return Invalid("operand ", i, " cannot be ", ToString(type));
    if (!type.known()) type = {};
    if (!type.known()) continue;
    const auto take = [&](std::optional<int64_t>& agreed, size_t place) -> absl::Status {
      RWFUZZ_ASSIGN_OR_RETURN(const int64_t size, DropScannedAxis(node, place, type));
      return std::exchange(agreed, size).value_or(size) == size
                 ? absl::OkStatus()
                 : WrongSize("the scanned sizes differ");
    };
    if (first > 0) RWFUZZ_RETURN_IF_ERROR(take(scanning.batch, 0));
    if (i >= first + carried) RWFUZZ_RETURN_IF_ERROR(take(scanning.length, i - first - carried));
  }
  return scanning;
}

Inferred ScanArguments(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Scanning scanning, ScanningOf(node));
  return std::move(scanning.arguments);
}

Inferred InferScan(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Scanning scanning, ScanningOf(node));
  const size_t carried = ScanCarried(node);
  const size_t scans = node.yield_count(0) - carried;
  for (const char* list : {"scan_output_axes", "scan_output_directions"}) {
    if (node.Get(list, Ints(scans)).size() != scans) return Invalid(list, " has another length");
  }
  ResultTypes types;
  for (size_t i = 0; i < node.yield_count(0); ++i) {
    Type type = i < carried ? node.argument(0, i) : node.yielded(0, i);
    if (type.container()) return Invalid("a result cannot be ", ToString(type));
    // A state must keep its shape, which only a run can then show.
    if (!type.known()) type = {};
    if (i >= carried && type.known()) {
      RWFUZZ_ASSIGN_OR_RETURN(
          const int64_t axis,
          NormalizeAxis(Entry(node, "scan_output_axes", i - carried), type.rank() + 1));
      type = StackedType(type, axis, scanning.length);
    }
    types.push_back(BatchAxes(node) > 0 ? StackedType(type, 0, scanning.batch) : type);
  }
  RWFUZZ_RETURN_IF_ERROR(CheckResults(node, types));
  return types;
}

SharedTensor SliceAt(const Tensor& tensor, int64_t axis, int64_t place) {
  Shape shape = tensor.shape();
  shape.erase(shape.begin() + axis);
  return Share(kernels::Reshaped(kernels::Part(tensor, axis, place, 1), shape));
}

// False if the results are not there.
bool ScanOnce(Evaluation& e, const Values& operands, int64_t length) {
  const size_t carried = ScanCarried(e);
  Values values = operands;
  std::vector<Values> scans(e.result_count() - carried);
  for (int64_t trip = 0; trip < length; ++trip) {
    for (size_t i = carried; i < operands.size(); ++i) {
      const bool backwards =
          Entry(e, BatchAxes(e) > 0 ? "directions" : "scan_input_directions", i - carried) != 0;
      values[i] =
          SliceAt(*operands[i],
                  *NormalizeAxis(Entry(e, "scan_input_axes", i - carried), operands[i]->rank()),
                  backwards ? length - 1 - trip : trip);
    }
    const std::optional<Values> yields = e.machine()->RunRegion(0, values);
    if (!yields) return false;
    for (size_t i = 0; i < yields->size(); ++i) {
      if (i >= carried) scans[i - carried].push_back((*yields)[i]);
      if (i < carried && std::exchange(values[i], (*yields)[i])->type() != (*yields)[i]->type())
        e.Stop();
    }
    if (e.may_trap()) return false;
  }
  Give(e, absl::MakeSpan(values).first(carried));
  for (size_t i = 0; i < scans.size(); ++i) {
    if (Entry(e, "scan_output_directions", i) != 0) std::ranges::reverse(scans[i]);
    Stack(e, scans[i], Entry(e, "scan_output_axes", i), carried + i);
  }
  return !e.may_trap() && !e.declined();
}

void EvalScan(Evaluation& e) {
  const absl::StatusOr<Scanning> scanning = ScanningOf(e);
  if (!scanning.ok()) return e.Fail(scanning.status().message());
  const size_t first = BatchAxes(e);
  // Runtimes refuse an empty scan, of which the specification says nothing.
  if (scanning->length.value_or(0) == 0 || scanning->batch == 0) return e.Stop();
  if (first > 0 && e.has(0)) return e.Decline();
  const Values operands = OperandsFrom(e, first, e.operand_count() - first);
  if (first == 0) return static_cast<void>(ScanOnce(e, operands, *scanning->length));
  std::vector<Values> batches(e.result_count());
  for (int64_t batch = 0; batch < *scanning->batch; ++batch) {
    Values slices;
    for (const SharedTensor& operand : operands) slices.push_back(SliceAt(*operand, 0, batch));
    if (!ScanOnce(e, slices, *scanning->length)) return;
    for (size_t i = 0; i < batches.size(); ++i) batches[i].push_back(Share(e.result(i)));
  }
  for (size_t i = 0; i < batches.size(); ++i) Stack(e, batches[i], 0, i);
}

// Slices of a new input stand in for a value that the body captures.
void DrawScan(Graph& graph, const Region& region, Random& random) {
  const std::vector<int> producers = Producers(graph);
  ValueId captured = kAbsent;
  for (size_t index = region.open; index < region.close; ++index) {
    ForEachOperand(graph.nodes[index], [&](ValueId id) {
      const bool outer = producers[id] < static_cast<int>(region.open) && graph[id].type.known();
      if (outer && IsFloat(graph[id].type.dtype) && (captured == kAbsent || random.Percent(40)))
        captured = id;
    });
  }
  Type type = captured != kAbsent ? graph[captured].type : Type{DType::kF32, {}};
  const ValueId slice = graph.AddResult();
  if (captured != kAbsent) ReplaceWithin(graph, region, captured, slice);
  graph.nodes[region.open].results.push_back(slice);
  Node& scan = graph.nodes[region.owner];
  const int64_t axis = random.Percent(30) ? random.Between(0, type.rank()) : 0;
  type.shape.insert(type.shape.begin() + axis, random.Between(1, 3));
  const size_t scans = scan.results.size() - scan.operand_count();
  scan.operands.insert(scan.operands.end() - 1, {graph.AddInput(type)});
  scan.Set("num_scan_inputs", 1);
  if (axis != 0) scan.Set("scan_input_axes", Ints{axis});
  if (random.Percent(30)) scan.Set("scan_input_directions", Ints{1});
  if (scans > 0 && random.Percent(30)) scan.Set("scan_output_directions", Ints(scans, 1));
  if (scans > 0 && random.Percent(30))
    scan.Set("scan_output_axes", Ints(scans, graph.version >= 11 ? -1 : 0));
}

Inferred MapArguments(const NodeView& node) {
  if (node.type(0).described() && !node.type(0).sequence)
    return Invalid("operand 0 must be a sequence");
  ResultTypes types;
  for (size_t i = 0; i < node.operand_count(); ++i) {
    const bool empty = node.type(i).sequence && node.type(i).length == 0;
    types.push_back(empty ? Type() : ItemType(node.type(i)));
  }
  return types;
}

Inferred InferMap(const NodeView& node) {
  ResultTypes types;
  for (size_t i = 0; i < node.yield_count(0); ++i) {
    const Type& item = node.yielded(0, i);
    if (item.container()) return Invalid("its body cannot give ", ToString(item));
    types.push_back(item.described() && node.type(0).described()
                        ? SequenceType(item, node.type(0).length)
                        : Type());
  }
  RWFUZZ_RETURN_IF_ERROR(CheckResults(node, types));
  return types;
}

void EvalMap(Evaluation& e) {
  const size_t length = e.operand(0).items().size();
  std::vector<Values> results(e.result_count());
  for (size_t item = 0; item < length; ++item) {
    Values values = OperandsFrom(e, 0, e.operand_count());
    for (SharedTensor& value : values) {
      if (value->type().container() && value->items().size() != length)
        return e.Fail("the sequences differ in length");
      if (value->type().sequence) value = SharedTensor(value->items()[item]);
    }
    const std::optional<Values> yields = e.machine()->RunRegion(0, values);
    if (!yields) return;
    for (size_t i = 0; i < results.size(); ++i) results[i].push_back((*yields)[i]);
  }
  for (size_t i = 0; i < results.size(); ++i) {
    const DType dtype = results[i].empty() ? e.yielded(0, i).dtype : results[i][0]->dtype();
    e.result(i) = Tensor::Sequence(dtype, results[i]);
  }
}

constexpr Control kIf = {
    .flow = Flow::kBranch, .regions = kBranches, .steering_operands = 1, .draw = DrawIf};
constexpr Control kLoop = {.flow = Flow::kLoop,
                           .regions = kBody,
                           .steering_operands = 2,
                           .steering_arguments = 2,
                           .steering_yields = 1,
                           .carried = LoopCarried,
                           .arguments = LoopArguments,
                           .draw = DrawLoop,
                           .stacks = true};
constexpr Control kScan = {.flow = Flow::kLoop,
                           .regions = kBody,
                           .carried = ScanCarried,
                           .arguments = ScanArguments,
                           .draw = DrawScan,
                           .stacks = true};
constexpr Control kBatchedScan = {Flow::kLoop, kBody, 1, 0, 0, ScanCarried, ScanArguments};
constexpr Control kMap = {Flow::kLoop, kBody, 0,
                          0,           0,     [](const NodeView& /*node*/) -> size_t { return 0; },
                          MapArguments};

Operator Owner(const Control& control, Operator row) {
  row.takes_any_form = true;
  row.required_results = 0;
  row.control = &control;
  return row;
}

}  // namespace

Rows ControlFlowRows() {
  constexpr VersionedTypes kCarried = {kValues - DType::kBF16, 16, kEveryType};
  constexpr Slot kAnyNumber = OneOrMore(Of(kCarried));
  const AttributeRule scanned = IntAttribute("num_scan_inputs").Required();
  Operator call = CallRow(kCallName);
  // A function holds its constants as nodes, which earlier opsets have only for floats.
  call.since = 9;
  call.weight = 1;
  return {
      call,
      Owner(kIf, {.name = "If",
                  .since = 1,
                  .operands = {Of(DType::kBool)},
                  .types = kCarried,
                  .infer = InferIf,
                  .eval = EvalIf}),
      Owner(kLoop, {.name = "Loop",
                    .since = 1,
                    .operands = {Optional(kList), Optional(Of(DType::kBool)), kAnyNumber},
                    .types = kCarried,
                    .infer = InferLoop,
                    .eval = EvalLoop,
                    .weight = 3}),
      Owner(kBatchedScan, {.name = "Scan",
                           .since = 8,
                           .until = 8,
                           .operands = {Optional(kList), kAnyNumber},
                           .types = kCarried,
                           .attributes = {scanned, IntsAttribute("directions")},
                           .infer = InferScan,
                           .eval = EvalScan}),
      Owner(kScan, {.name = "Scan",
                    .since = 9,
                    .operands = {kAnyNumber},
                    .types = kCarried,
                    .attributes = {scanned, IntsAttribute("scan_input_axes"),
                                   IntsAttribute("scan_input_directions"),
                                   IntsAttribute("scan_output_axes"),
                                   IntsAttribute("scan_output_directions")},
                    .infer = InferScan,
                    .eval = EvalScan}),
      Owner(kMap, {.name = "SequenceMap",
                   .since = 17,
                   .operands = {Of(kValues - DType::kBF16), OneOrMore(Of(kValues - DType::kBF16))},
                   .types = kValues - DType::kBF16,
                   .infer = InferMap,
                   .eval = EvalMap}),
  };
}

}  // namespace rwfuzz::onnx_dialect
