#include "dialects/mir/rows.h"

#include "dialects/mir/dialect.h"
#include "dialects/mir/drawing.h"
#include "dialects/mir/float_mode.h"
#include "graph/node_view.h"

namespace rwfuzz::mir {
namespace {

// One or two of each shape.
constexpr absl::string_view kStandIns[] = {
    "S_ADD_I32",       "S_ADDC_U32",     "S_AND_B32",      "S_AND_B64",        "S_CMP_LT_U32",
    "S_MUL_I32",       "S_NOT_B32",      "V_ADD3_U32_e64", "V_ADDC_U32_e64",   "V_ADD_CO_U32_e64",
    "V_ADD_F16_e64",   "V_ADD_F32_e64",  "V_ADD_F32_sdwa", "V_ADD_F64_e64",    "V_ADD_U32_e32",
    "V_ADD_U32_e64",   "V_ADD_U32_sdwa", "V_AND_B32_e64",  "V_CMP_LT_F32_e64", "V_CMP_LT_U32_e64",
    "V_FLOOR_F32_e64", "V_FMA_F32_e64",  "V_NOT_B32_e32",  "V_NOT_B32_sdwa",   "V_PK_ADD_F16",
    "V_PK_ADD_U16"};

Type ResultType(Field field, const Cpu& cpu, const Type& free) {
  if (field.holds == Holds::kFree) return free;
  if (field.holds == Holds::kImplicitScc) return {kScc};
  if (field.holds == Holds::kNoResult) return {kNothing};
  return RegisterType(field.takes_vectors(), field.WordsOn(cpu));
}

bool IsTyped(const Opcode& opcode) {
  return opcode.results[0].holds == Holds::kFree || opcode.kind == Kind::kIncoming;
}

TypeSet TypesOf(Field field) {
  if (field.holds == Holds::kImplicitScc) return kScc;
  if (field.holds == Holds::kLabel) return kNothing;
  // A field for vector registers alone is the verifier's business, and a COPY mends it.
  return field.takes_vectors() ? kRegisters : kScalars;
}

absl::Status CheckParts(const NodeView& view, const Opcode& opcode, int words) {
  const Ints starts = view.Get(kStartsAttribute, Ints());
  const Ints widths = view.Get(kWidthsAttribute, Ints());
  const bool inserts = opcode.name == kInsertSubregister;
  uint64_t filled = 0;
  for (size_t i = 0; i < view.operand_count(); ++i) {
    const Part part = PartOf(starts, widths, i);
    if (part.first < 0 || (part.words != words && !IsWidthOfAPart(part.words)) ||
        part.first + part.words > words || part.words > WordsOf(view.type(i)) ||
        (part.words == words) != (inserts && i == 0))
      return Invalid("operand ", i, " does not fit its part");
    const uint64_t own = ((uint64_t{1} << part.words) - 1) << part.first;
    if (!inserts && (filled & own) != 0) return Invalid("it names a part twice");
    filled |= own;
  }
  return inserts && view.operand_count() != 2 ? Invalid("it needs two operands") : absl::OkStatus();
}

absl::Status CheckSource(const NodeView& view, const Opcode& opcode, size_t i, const Type& free) {
  if (!view.has(i)) return Invalid("operand ", i, " is missing");
  if (!kRegisters.contains(view.dtype(i))) return absl::OkStatus();
  const Field field = opcode.SourceAt(i);
  const bool is_whole = opcode.kind == Kind::kCopy || opcode.kind == Kind::kIncoming;
  if (WordsOf(view.type(i)) < (is_whole ? WordsOf(free) : field.words))
    return Invalid("operand ", i, " is too narrow");
  const bool may_cross = opcode.name == kCopyToScalar || opcode.kind > Kind::kSequence;
  if (IsTyped(opcode) && !may_cross && !IsVector(free) && IsVector(view.type(i)))
    return Invalid("it copies a vector register to a scalar one");
  return absl::OkStatus();
}

absl::Status CheckControls(const NodeView& view, const Opcode& opcode) {
  for (const Attribute& attribute : view.attributes()) {
    const auto* name = std::ranges::find(kControlAttributes, attribute.name);
    if (name != std::end(kControlAttributes) &&
        !opcode.Allows(static_cast<Control>(name - kControlAttributes),
                       std::get<int64_t>(attribute.value)))
      return Invalid(attribute.name, " is out of range");
  }
  const bool preserves = view.Int(kControlAttributes[kResultRest], kPad) == kPreserve;
  if (opcode.encoding == Encoding::kSdwa && preserves != view.has(opcode.sources.size()))
    return Invalid("it preserves no register, or names one in vain");
  const int64_t slot = view.Int(kSlotAttribute, 0);
  return slot >= 0 && slot <= kLastSlot ? absl::OkStatus() : Invalid("it has no such stack slot");
}

absl::StatusOr<ResultTypes> Infer(const NodeView& view) {
  const Opcode& opcode = OpcodeOf(view.op());
  const Type free = FreeType(view.Get(kTypeAttribute, kVector32), view.Int(kWordsAttribute, 0));
  if (WordsOf(free) == 0 && (free.dtype != kScc || opcode.kind != Kind::kPhysical))
    return Invalid("no register has its type");
  for (size_t i = 0; i < view.operand_count(); ++i)
    RWFUZZ_RETURN_IF_ERROR(CheckSource(view, opcode, i, free));
  if (opcode.kind == Kind::kSequence)
    RWFUZZ_RETURN_IF_ERROR(CheckParts(view, opcode, WordsOf(free)));
  if (opcode.name == kCopyToScalar && (IsVector(free) || !IsVector(view.type(0))))
    return Invalid("it is a plain copy");
  RWFUZZ_RETURN_IF_ERROR(CheckControls(view, opcode));
  ResultTypes types;
  for (const Field field : opcode.results)
    types.push_back(ResultType(field, CpuAt(view.version()), free));
  return types;
}

std::vector<AttributeRule> AttributesOf(const Opcode& opcode) {
  std::vector<AttributeRule> rules = {{kFlagsAttribute, AttributeKind::kText}};
  for (size_t i = 0; i < opcode.results.size(); ++i) {
    if (!opcode.results[i].is_implicit() && opcode.results[i].holds != Holds::kNoResult)
      rules.push_back({kClassAttributes[i], AttributeKind::kText});
  }
  if (IsTyped(opcode))
    rules.insert(rules.end(), {{kTypeAttribute, AttributeKind::kType, true}, {kWordsAttribute}});
  for (const Control control : opcode.layout) {
    if (control < kControlCount) rules.push_back({kControlAttributes[control]});
  }
  if (opcode.kind == Kind::kSequence)
    rules.insert(rules.end(), {{kStartsAttribute, AttributeKind::kInts},
                               {kWidthsAttribute, AttributeKind::kInts}});
  if (opcode.encoding == Encoding::kMemory)
    rules.push_back({kMemoryAttribute, AttributeKind::kText});
  if (opcode.kind == Kind::kLoad) rules.push_back({kInvariantAttribute});
  if (opcode.kind == Kind::kStackSlot) rules.push_back({kSlotAttribute});
  if (opcode.kind == Kind::kBlock) rules.push_back({kLiveInsAttribute, AttributeKind::kText});
  for (size_t key = 0; opcode.kind == Kind::kMode && key < FloatMode::kKeyCount; ++key)
    rules.push_back({FloatMode::kNames[key]});
  return rules;
}

std::vector<Slot> SlotsOf(const Opcode& opcode) {
  constexpr Slot kAnything = Of(kRegisters | kScc);
  std::vector<Slot> slots;
  for (const Field field : opcode.sources) slots.push_back(Of(TypesOf(field)));
  if (opcode.encoding == Encoding::kSdwa) slots.push_back(Optional(Of(kVectors)));
  if (opcode.kind == Kind::kSequence) slots.push_back(OneOrMore(Of(kRegisters)));
  if (opcode.kind == Kind::kObserve) slots.assign(kMostObserved, Optional(kAnything));
  // The input that the register starts out as.
  if (opcode.kind == Kind::kPhysical) slots.push_back(Optional(kAnything));
  return slots;
}

// A fault seldom cares how a branch is spelled.
absl::string_view FamilyOf(const Opcode& opcode) {
  return opcode.Is(kSteers) && opcode.kind != Kind::kObserve ? "BRANCH"
                                                             : absl::string_view(opcode.family);
}

Operator MakeRow(const Opcode& opcode) {
  const bool is_drawn = !opcode.Is(kSteers) && (opcode.needs & kNowhere) == 0;
  Operator row = {.name = opcode.name,
                  .operands = SlotsOf(opcode),
                  .attributes = AttributesOf(opcode),
                  .required_results = opcode.results.size(),
                  .infer = Infer,
                  .draw = opcode.Is(kSteers) ? nullptr : Draw,
                  .extension = opcode.Is(kVersioned),
                  .family = FamilyOf(opcode),
                  .stands_in = std::ranges::count(kStandIns, opcode.name) > 0,
                  .weight = is_drawn ? WeightOf(opcode) : 0,
                  .index = static_cast<size_t>(&opcode - AllOpcodes().data())};
  TypeSet accepted = opcode.kind == Kind::kSequence ? kRegisters : TypeSet();
  for (const Field field : opcode.sources) accepted = accepted | TypesOf(field);
  row.types = accepted;
  for (size_t cpu = 0; cpu < AllCpus().size(); ++cpu)
    row.foreign_versions |= AllCpus()[cpu].Has(opcode.needs) ? 0 : 1U << cpu;
  if (opcode.Is(kMove)) row.role = Role::kMove;
  if (opcode.results[0].holds == Holds::kNoResult) row.role = Role::kNote;
  return row;
}

}  // namespace

std::vector<Operator> AllRows() {
  std::vector<Operator> rows;
  rows.reserve(AllOpcodes().size());
  for (const Opcode& opcode : AllOpcodes()) rows.push_back(MakeRow(opcode));
  return rows;
}

const Operator& RowOf(const Opcode& opcode) {
  static const auto* const kRows = [] {
    auto* rows = new std::vector<const Operator*>(AllOpcodes().size());
    for (const Operator& row : MirDialect().operators()) (*rows)[row.index] = &row;
    return rows;
  }();
  return *(*kRows)[&opcode - AllOpcodes().data()];
}

Node MakeNode(Graph& graph, absl::string_view opcode, absl::Span<const Operand> operands,
              const Type& type) {
  const Opcode& found = *FindOpcode(opcode);
  Node node = {.op = &RowOf(found), .operands = {operands.begin(), operands.end()}};
  if (IsTyped(found)) SetType(type, node);
  for (const Field field : found.results) {
    Value& result = graph[node.results.emplace_back(graph.AddResult())];
    result.type = ResultType(field, CpuAt(graph.version), type);
    result.hidden = field.holds == Holds::kNoResult;
  }
  return node;
}

Operand Immediate(Graph& graph, int64_t number, int words) {
  return {graph.AddConstant(ImmediateTensor(number, words))};
}

std::string DefaultClassOf(const Graph& graph, const Node& node, size_t result,
                           Restriction restriction) {
  const Type& type = graph[node.results[result]].type;
  const Cpu& cpu = CpuAt(graph.version);
  return OpcodeOf(*node.op).results[result].holds == Holds::kAccumulator
             ? AccumulatorClass(WordsOf(type), cpu)
             : DefaultClass(type, restriction, cpu);
}

}  // namespace rwfuzz::mir
