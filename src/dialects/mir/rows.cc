#include "dialects/mir/rows.h"

#include "absl/algorithm/container.h"
#include "dialects/mir/dialect.h"
#include "graph/node_view.h"
#include "tensor/random_tensor.h"

namespace rwfuzz::mir {
namespace {

DType ResultType(Field field, const Cpu& cpu, DType free) {
  switch (field) {
    case Field::kFree:
      return free;
    case Field::kImplicitScc:
      return kScc;
    case Field::kNoResult:
      return kNothing;
    default:
      return RegisterType(field == Field::kVector || field == Field::kVectorPair,
                          IsWide(field, cpu));
  }
}

bool IsFlag(Field field) { return field == Field::kMask || IsImplicit(field); }

// A COPY reads as much as it writes.
bool ReadsPair(Field field, const Cpu& cpu, DType source, DType result) {
  if (field != Field::kFree) return IsWide(field, cpu);
  return kWide.contains(source) && !(kRegisters - kWide).contains(result);
}

absl::StatusOr<ResultTypes> Infer(const NodeView& view) {
  const Opcode& opcode = OpcodeOf(view.op());
  const DType free = view.Get(kTypeAttribute, kVector32);
  if (!kRegisters.contains(free)) return Invalid("no register holds ", Name(free));
  for (size_t i = 0; i < view.operand_count(); ++i) {
    if (view.rank(i) != 0) return Invalid("a register holds one number");
    if (opcode.results[0] == Field::kFree && kScalars.contains(free) &&
        kVectors.contains(view.dtype(i))) {
      return Invalid("it copies a vector register to a scalar one");
    }
  }
  if (opcode.name == kCopy && kWide.contains(free) && !kWide.contains(view.dtype(0)))
    return Invalid("it copies 32 bits to 64");
  if (opcode.name == kRegSequence && !kWide.contains(free))
    return Invalid("its result must have 64 bits");
  ResultTypes types;
  for (const Field field : opcode.results)
    types.push_back({ResultType(field, CpuAt(view.version()), free)});
  return types;
}

void Evaluate(Evaluation& run) {
  const Opcode& opcode = OpcodeOf(run.op());
  uint64_t words[3] = {};
  bool defined = opcode.compute != nullptr;
  for (size_t i = 0; i < run.operand_count(); ++i) {
    const Element& source = run.operand(i)[0];
    defined = defined && source.exact();
    const bool whole =
        ReadsPair(opcode.sources[i], CpuAt(run.version()), run.dtype(i), run.result().dtype());
    const int shift = kWide.contains(run.dtype(i)) && run.modifier(i) == kHighHalf ? 32 : 0;
    words[i] = whole ? source.bits : static_cast<uint32_t>(source.bits >> shift);
  }
  const Answer answer =
      defined ? opcode.compute({words[0], words[1], words[2], run.Flag(kClampAttribute)})
              : Answer();
  for (size_t i = 0; i < opcode.results.size(); ++i) {
    const uint64_t bits = IsFlag(opcode.results[i]) ? uint64_t{answer.flag} : answer.value;
    run.result(i)[0] = defined ? Wrap(run.result(i).dtype(), bits) : Element::Unknown();
  }
}

DType TakeRegister(Draft& draft, TypeSet types) {
  const DType type = draft.Take({.types = types, .max_rank = 0}).dtype;
  draft.SetModifier(draft.Percent(50) ? kHighHalf : kLowHalf);
  return type;
}

void TakeImmediate(Draft& draft, DType type) {
  draft.TakeConstant(DrawTensor({type}, ValueStyle::kImmediate, draft.random()));
}

void DrawClass(Draft& draft, DType type) {
  if (type == CpuAt(draft.version()).mask && draft.Percent(4)) {
    draft.Set(kClassAttributes[0], kInVcc);
  } else if (type == kScalar32 && draft.Percent(12)) {
    draft.Set(kClassAttributes[0],
              draft.random().Pick({"sgpr_32", "sreg_32_xm0", "sreg_32_xm0_xexec"}));
  } else if (type == kScalar64 && draft.Percent(12)) {
    draft.Set(kClassAttributes[0], draft.random().Pick({"sgpr_64", "sreg_64_xexec"}));
  }
}

void DrawFreeResult(Draft& draft, bool has_vector_source, bool wide) {
  const DType type = RegisterType(has_vector_source || draft.Percent(40), wide);
  draft.Set(kTypeAttribute, type);
  DrawClass(draft, type);
}

void DrawRegSequence(Draft& draft) {
  const TypeSet bank = draft.Percent(50) ? kScalars : kRegisters;
  bool vector = false;
  for (int half = 0; half < 2; ++half) {
    if (draft.Percent(35)) {
      TakeImmediate(draft, kScalar32);
    } else {
      vector |= kVectors.contains(TakeRegister(draft, bank));
    }
  }
  DrawFreeResult(draft, vector, true);
  if (draft.Percent(15)) draft.Set(kHighFirstAttribute, int64_t{1});
}

void Draw(Draft& draft) {
  const Opcode& opcode = OpcodeOf(draft.op());
  const Cpu& cpu = CpuAt(draft.version());
  if (opcode.name == kCopy) return DrawCopy(draft);
  if (opcode.name == kRegSequence) return DrawRegSequence(draft);
  for (const Field field : opcode.sources) {
    if (!TakesRegister(field) ||
        (TakesImmediate(field) && draft.Percent(opcode.is_move ? 70 : 22))) {
      TakeImmediate(draft, RegisterType(false, IsWide(field, cpu)));
    } else {
      TakeRegister(
          draft, field == Field::kMask || field == Field::kImplicitVcc ? cpu.mask : TypesOf(field));
    }
  }
  if (absl::c_linear_search(opcode.layout, Field::kClamp) && draft.Percent(10))
    draft.Set(kClampAttribute, int64_t{1});
  const Field first = opcode.results[0];
  if (first == Field::kFree) {
    DrawFreeResult(draft, false, draft.Percent(30));
  } else if (!IsImplicit(first)) {
    DrawClass(draft, ResultType(first, cpu, DType::kUnknown));
  }
  draft.SetResultCount(opcode.results.size());
}

// Copies and sequences shape the use-def chains. The many comparisons count as a few operators.
double WeightOf(const Opcode& opcode) {
  if (opcode.name == kCopy || opcode.name == kRegSequence) return 14;
  if (opcode.name == kDebugValue) return 4;
  if (opcode.family == "CMP") return 0.2;
  return opcode.is_move ? 2 : 1;
}

Operator MakeRow(const Opcode& opcode) {
  Operator row = {.name = opcode.name,
                  .required_results = opcode.results.size(),
                  .infer = Infer,
                  .draw = Draw,
                  .eval = Evaluate,
                  .family = opcode.family,
                  .weight = WeightOf(opcode),
                  .index = static_cast<size_t>(&opcode - AllOpcodes().data())};
  TypeSet accepted;
  for (const Field field : opcode.sources) {
    row.operands.push_back(Of(TypesOf(field)));
    accepted = accepted | TypesOf(field);
  }
  row.types = accepted;
  for (size_t i = 0; i < opcode.results.size(); ++i) {
    if (!IsImplicit(opcode.results[i]))
      row.attributes.push_back({kClassAttributes[i], AttributeKind::kText});
  }
  if (opcode.results[0] == Field::kFree)
    row.attributes.push_back({kTypeAttribute, AttributeKind::kType, true});
  if (absl::c_linear_search(opcode.layout, Field::kClamp))
    row.attributes.push_back({kClampAttribute});
  if (opcode.name == kRegSequence) row.attributes.push_back({kHighFirstAttribute});
  if (opcode.is_move) row.role = Role::kMove;
  if (opcode.name == kDebugValue) row.role = Role::kNote;
  return row;
}

}  // namespace

std::vector<Operator> AllRows() {
  std::vector<Operator> rows;
  for (const Opcode& opcode : AllOpcodes()) rows.push_back(MakeRow(opcode));
  return rows;
}

const Operator& RowOf(const Opcode& opcode) { return *MirDialect().FindOperator(opcode.name); }

void DrawCopy(Draft& draft) {
  const DType source = TakeRegister(draft, kRegisters);
  DrawFreeResult(draft, kVectors.contains(source), kWide.contains(source) && draft.Percent(65));
}

absl::string_view ClassOf(const Node& node, size_t result) {
  const Attribute* attribute = node.Find(kClassAttributes[result]);
  return attribute != nullptr ? absl::string_view(std::get<std::string>(attribute->value)) : "";
}

bool FlagOf(const Node& node, absl::string_view attribute) {
  const Attribute* found = node.Find(attribute);
  return found != nullptr && std::get<int64_t>(found->value) != 0;
}

bool IsWideSource(const Graph& graph, const Node& node, size_t operand) {
  return ReadsPair(OpcodeOf(*node.op).sources[operand], CpuAt(graph.version),
                   graph[node.operands[operand].value].type.dtype,
                   graph[node.results[0]].type.dtype);
}

int64_t ImmediateOf(const Graph& graph, const Node& node, size_t operand) {
  const Value& constant = graph[node.operands[operand].value];
  const int64_t number = (*constant.data.tensor)[0].integer();
  if (IsWideSource(graph, node, operand)) return number;
  const bool high =
      kWide.contains(constant.type.dtype) && node.operands[operand].modifier == kHighHalf;
  return static_cast<int32_t>(high ? number >> 32 : number);
}

}  // namespace rwfuzz::mir
