#include "dialects/hlo/syntax.h"

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "dialects/text/scanner.h"
#include "graph/limits.h"

namespace rwfuzz::hlo {
namespace {

constexpr absl::string_view kRemarks[] = {"metadata",
                                          "sharding",
                                          "frontend_attributes",
                                          "control-predecessors",
                                          "statistics",
                                          "parameter_replication",
                                          "origin"};
constexpr absl::string_view kDebugTables[] = {"FileNames", "FunctionNames", "FileLocations",
                                              "StackFrames"};

constexpr size_t kFewInstructions = 8;

std::string TypeName(DType dtype) {
  if (dtype == DType::kBool) return "pred";
  return IsSigned(dtype) ? absl::StrCat("s", 8 * ByteWidth(dtype)) : std::string(Name(dtype));
}

DType TypeNamed(absl::string_view name) {
  static const auto* const kByName = [] {
    auto* types = new absl::flat_hash_map<std::string, DType>;
    for (const DType dtype : kCommonDTypes) types->emplace(TypeName(dtype), dtype);
    return types;
  }();
  const auto found = kByName->find(name);
  return found != kByName->end() ? found->second : DType::kUnknown;
}

absl::string_view TakeName(Scanner& scanner) {
  scanner.Take("%");
  return scanner.Word("_.-");
}

absl::string_view TakeShape(Scanner& scanner) {
  const absl::string_view start = scanner.Rest();
  scanner.Word();
  if (!(scanner.Sees("(") || scanner.Sees("[")) || scanner.Group().empty()) return "";
  if (scanner.Touches('{')) scanner.Group();
  return scanner.Since(start);
}

// Of the shapes, only a buffer's is a word before a round bracket.
bool SeesOpcode(Scanner scanner) {
  const absl::string_view word = scanner.Word("_-");
  return !word.empty() && word != "b" && scanner.Sees("(");
}

absl::Status TakeAttributes(Scanner& scanner, InstructionText& instruction) {
  while (scanner.Take(",")) {
    const absl::string_view key = scanner.Word("_-");
    RWFUZZ_RETURN_IF_ERROR(scanner.Expect("="));
    const absl::string_view value = scanner.Until(",} \t\r\n");
    if (!absl::c_linear_search(kRemarks, key)) instruction.attributes.emplace_back(key, value);
  }
  return absl::OkStatus();
}

absl::StatusOr<InstructionText> TakeInstruction(Scanner& scanner) {
  InstructionText instruction = {.is_root = scanner.TakeWord("ROOT")};
  instruction.name = TakeName(scanner);
  if (instruction.name.empty()) return scanner.Error("an instruction");
  RWFUZZ_RETURN_IF_ERROR(scanner.Expect("="));
  if (!SeesOpcode(scanner)) {
    instruction.shape = TakeShape(scanner);
    if (instruction.shape.empty()) return scanner.Error("a shape or an opcode");
  }
  instruction.opcode = scanner.Word("_-");
  const absl::string_view arguments = scanner.Sees("(") ? scanner.Group() : "";
  if (instruction.opcode.empty() || arguments.empty())
    return scanner.Error("an opcode with its operands");
  instruction.arguments = Inside(arguments);
  RWFUZZ_RETURN_IF_ERROR(TakeAttributes(scanner, instruction));
  return instruction;
}

absl::StatusOr<ComputationText> TakeComputation(Scanner& scanner) {
  const absl::string_view start = scanner.Rest();
  ComputationText computation = {TakeName(scanner)};
  if (computation.name.empty()) return scanner.Error("an HLO computation");
  if (scanner.Sees("(")) {
    scanner.Group();
    RWFUZZ_RETURN_IF_ERROR(scanner.Expect("->"));
    TakeShape(scanner);
  }
  RWFUZZ_RETURN_IF_ERROR(scanner.Expect("{"));
  computation.instructions.reserve(kFewInstructions);
  do {
    RWFUZZ_ASSIGN_OR_RETURN(computation.instructions.emplace_back(), TakeInstruction(scanner));
    RWFUZZ_RETURN_IF_ERROR(CheckNodeCount(computation.instructions.size()));
  } while (!scanner.Take("}"));
  if (std::ranges::count(computation.instructions, true, &InstructionText::is_root) > 1)
    return Invalid("'", computation.name, "' has more than one ROOT");
  computation.text = scanner.Since(start);
  InstructionText ignored;
  RWFUZZ_RETURN_IF_ERROR(TakeAttributes(scanner, ignored));
  return computation;
}

}  // namespace

Views InstructionText::Operands() const {
  if (opcode == "parameter" || opcode == "constant") return {};
  Views names = SplitList(arguments);
  for (absl::string_view& operand : names) {
    Scanner scanner(operand);
    if (Scanner ahead = scanner; !TakeShape(ahead).empty()) scanner = ahead;
    operand = TakeName(scanner);
  }
  return names;
}

absl::string_view InstructionText::Find(absl::string_view attribute) const {
  for (const auto& [key, value] : attributes) {
    if (key == attribute) return value;
  }
  return "";
}

const InstructionText& ComputationText::root() const {
  const auto marked = std::ranges::find(instructions, true, &InstructionText::is_root);
  return marked != instructions.end() ? *marked : instructions.back();
}

absl::StatusOr<ModuleText> ParseModule(absl::string_view text) {
  Scanner scanner(text);
  InstructionText header;
  if (scanner.TakeWord("HloModule")) {
    TakeName(scanner);
    RWFUZZ_RETURN_IF_ERROR(TakeAttributes(scanner, header));
  }
  for (const absl::string_view table : kDebugTables) {
    if (!scanner.TakeWord(table)) continue;
    while (scanner.Integer()) scanner.SkipLine();
  }
  ModuleText module = {header.Find("is_scheduled") == "true"};
  std::optional<size_t> entry;
  do {
    if (scanner.TakeWord("ENTRY")) entry = module.others.size();
    RWFUZZ_ASSIGN_OR_RETURN(module.others.emplace_back(), TakeComputation(scanner));
  } while (!scanner.AtEnd());
  const auto chosen =
      module.others.begin() + static_cast<ptrdiff_t>(entry.value_or(module.others.size() - 1));
  module.entry = std::move(*chosen);
  module.others.erase(chosen);
  return module;
}

absl::StatusOr<Type> ParseShape(absl::string_view text) {
  Scanner scanner(text);
  const DType dtype = TypeNamed(scanner.Word());
  const absl::string_view sizes = scanner.Group();
  const auto is_dynamic = [](char c) { return c == '<' || c == '?'; };
  if (dtype == DType::kUnknown || std::ranges::any_of(sizes, is_dynamic)) return Type();
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, ParseInts(sizes));
  RWFUZZ_RETURN_IF_ERROR(CheckShape(shape));
  return Type{dtype, std::move(shape)};
}

Ints ParseLayout(absl::string_view shape) {
  const size_t start = shape.find("]{");
  if (absl::StartsWith(shape, "(") || start == absl::string_view::npos) return {};
  Ints layout = ParseInts(shape.substr(start + 1)).value_or(Ints());
  const bool is_order =
      std::ranges::is_permutation(Iota(std::min(std::ssize(layout), kMaxRank)), layout);
  return is_order && !std::is_sorted(layout.rbegin(), layout.rend()) ? layout : Ints();
}

std::string ShapeOf(const Value& value) {
  if (value.declaration && (value.opaque || !value.type.known())) return *value.declaration;
  const Ints& layout = value.layout;
  if (layout.size() != value.type.shape.size() || std::is_sorted(layout.rbegin(), layout.rend()))
    return ShapeText(value.type);
  return absl::StrCat(ShapeText(value.type), "{", absl::StrJoin(layout, ","), "}");
}

std::string TupleShape(absl::Span<const std::string> elements) {
  return absl::c_linear_search(elements, "")
             ? ""
             : absl::StrCat("(", absl::StrJoin(elements, ", "), ")");
}

std::string ShapeText(const Type& type) {
  return absl::StrCat(TypeName(type.dtype), "[", absl::StrJoin(type.shape, ","), "]");
}

}  // namespace rwfuzz::hlo
