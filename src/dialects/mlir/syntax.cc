#include "dialects/mlir/syntax.h"

#include "absl/algorithm/container.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "base/text.h"
#include "graph/limits.h"

namespace rwfuzz::mlir {
namespace {

constexpr char kNameCharacters[] = "_.$-#";
constexpr int64_t kMostResults = 1 << 12;
constexpr size_t kUsualOperations = 16;
// What lies deeper is kept as text.
constexpr int kDeepestRegion = 48;

View TakeType(Scanner& scanner) {
  const View start = scanner.Rest();
  if (scanner.Word("_.!").empty()) return "";
  if (scanner.Touches('<') && scanner.Group().empty()) return "";
  return scanner.Since(start);
}

// A list in brackets is only cut at its commas.
bool IsOneType(View text) {
  Scanner scanner(text);
  return scanner.Sees("(") || (!TakeType(scanner).empty() && scanner.AtEnd());
}

// Only the func dialect's operations go without its name.
bool IsOperationName(View word) {
  return (absl::StrContains(word, '.') && !absl::ascii_isdigit(word.front())) || word == "return" ||
         word == "constant" || absl::StartsWith(word, "call");
}

bool HasKnownSyntax(View name) {
  constexpr View kPrefixes[] = {"arith.",  "math.",   "scf.",  "cf.", "tensor.", "memref.",
                                "vector.", "affine.", "func.", "ub.", "linalg."};
  constexpr View kOthers[] = {"call", "tosa.cond_if", "tosa.while_loop", "tosa.yield"};
  return absl::c_linear_search(kOthers, name) || std::ranges::any_of(kPrefixes, [&](View prefix) {
           return absl::StartsWith(name, prefix);
         });
}

bool StartsAStatement(Scanner ahead) {
  if (ahead.AtEnd() || ahead.Sees("}") || ahead.Sees("^")) return true;
  if (ahead.Sees("\"")) return !ahead.Group().empty() && ahead.Sees("(");
  if (!ahead.Sees("%")) return IsOperationName(ahead.Word("_.$"));
  while (ahead.Take("%")) {
    ahead.Word(kNameCharacters);
    if (ahead.Take(":") && !ahead.Integer()) return false;
    if (!ahead.Take(",")) break;
  }
  return ahead.Sees("=");
}

// Or else braces hold attributes.
bool OpensARegion(Scanner ahead, View operation) {
  ahead.Take("{");
  if (ahead.Sees("}")) return absl::StartsWith(operation, "scf.");
  if (ahead.Sees("%") || ahead.Sees("^")) return true;
  const View word = TakeOperationName(ahead);
  if (ahead.Sees("}")) return absl::EndsWith(word, ".yield") || word == "scf.reduce";
  return !ahead.Sees("=") && !ahead.Sees(",");
}

bool AddRegion(Scanner& scanner, BlockText entry, int depth, OperationText& operation) {
  if (depth == kDeepestRegion || !scanner.Take("{")) return false;
  absl::StatusOr<RegionText> region = TakeRegion(scanner, std::move(entry), depth + 1);
  if (!region.ok()) return false;
  operation.regions.push_back(*std::move(region));
  return true;
}

bool TakeGenericParts(Scanner& scanner, int depth, OperationText& operation) {
  if (!scanner.Take(")")) return false;
  if (scanner.Sees("[")) {
    for (const View successor : SplitList(Inside(scanner.Group())))
      operation.successors.push_back(absl::StripPrefix(successor, "^"));
  }
  if (scanner.Sees("<"))
    AddAttributes(absl::StripAsciiWhitespace(Inside(scanner.Group())), operation);
  if (!scanner.Take("(")) return true;
  do {
    if (!AddRegion(scanner, {}, depth, operation)) return false;
  } while (scanner.Take(","));
  return scanner.Take(")");
}

bool TakeRegularRest(Scanner& scanner, bool generic, int depth, OperationText& operation) {
  if (generic && !scanner.Take("(")) return false;
  while (scanner.Take("%")) {
    operation.operands.push_back(scanner.Word(kNameCharacters));
    if (!scanner.Take(",")) break;
  }
  if (generic && !TakeGenericParts(scanner, depth, operation)) return false;
  if (scanner.Sees("{")) AddAttributes(scanner.Group(), operation);
  const bool returns = operation.returns();
  if (returns && !generic && operation.operands.empty()) return operation.results.empty();
  if (!scanner.Take(":")) return false;
  if (scanner.Sees("(")) {
    operation.operand_types = TakeTypes(scanner);
    if (!scanner.Take("->")) return false;
    operation.result_types = TakeTypes(scanner);
    if (!std::ranges::all_of(operation.operand_types, IsOneType) ||
        !std::ranges::all_of(operation.result_types, IsOneType))
      return false;
  } else if (returns) {
    do {
      operation.operand_types.push_back(TakeType(scanner));
    } while (scanner.Take(","));
  }
  return operation.operand_types.size() == operation.operands.size() &&
         operation.result_types.size() == operation.results.size() &&
         (generic || returns || !operation.results.empty()) && !scanner.Sees("{");
}

// The custom syntaxes of MLIR's own dialects are made of the same few parts, and name their
// operands in the generic order. So this takes the parts as they come, and knows no single
// operation.
class CustomParser {
 public:
  CustomParser(Scanner& scanner, int depth, OperationText& operation)
      : scanner_(scanner), depth_(depth), operation_(operation) {}

  bool Run() {
    // After a loop's name comes "%i =", and after a branch's a label.
    bool goes_on = absl::EndsWith(operation_.name, ".for") || operation_.name == "cf.br";
    while ((goes_on || !StartsAStatement(scanner_)) && !Scanner(scanner_).TakeWord("loc")) {
      const size_t left = scanner_.Rest().size();
      goes_on = scanner_.Take(",") || scanner_.Take("=");
      if (!goes_on && (!TakePart() || scanner_.Rest().size() == left)) return false;
      goes_on = goes_on || (operation_.operands.empty() && operation_.name == "scf.for");
    }
    return true;
  }

  // Where it ended, less the space and the comments that follow.
  const Scanner& end() const { return end_; }

 private:
  bool TakePart() {
    if (scanner_.Sees("{") && OpensARegion(scanner_, operation_.name)) {
      if (!AddRegion(scanner_, std::exchange(entry_, {}), depth_, operation_)) return false;
    } else if (scanner_.Sees("{")) {
      AddAttributes(scanner_.Group(), operation_);
    } else if (scanner_.Take("%")) {
      const View name = scanner_.Word(kNameCharacters);
      AddValue(name, Scanner(scanner_).Sees("="));
    } else if (scanner_.Take("^")) {
      operation_.successors.push_back(scanner_.Word(kNameCharacters));
    } else if (scanner_.Take("->")) {
      operation_.result_types = TakeTypes(scanner_);
    } else if (scanner_.Take(":")) {
      TakeListedTypes();
    } else if (scanner_.Take("@")) {
      operation_.attributes.emplace_back("callee", TakeOperationName(scanner_));
    } else {
      TakeKeywordAndBrackets();
    }
    end_ = scanner_;
    return true;
  }

  void AddValue(View name, bool is_bound) {
    is_bound ? static_cast<void>(entry_.arguments.emplace_back(name, ""))
             : operation_.operands.push_back(name);
  }

  void TakeListedTypes() {
    operation_.operand_types = TakeTypes(scanner_);
    for (Scanner ahead = scanner_; ahead.Take(",") || ahead.TakeWord("to") ||
                                   ahead.TakeWord("into") || ahead.TakeWord("from");
         scanner_ = ahead) {
      const View type = TakeType(ahead);
      if (type.empty()) return;
      operation_.operand_types.push_back(type);
    }
  }

  void TakeKeywordAndBrackets() {
    const View word = scanner_.Word("_.$#!+-");
    Scanner ahead = scanner_;
    const bool has_group = word.empty() || ahead.Sees("<") || ahead.Sees("(");
    const View group = has_group ? scanner_.Group() : "";
    operation_.attributes.emplace_back(word, group.empty() ? "unit" : group);
    if (absl::StartsWith(group, "[")) operation_.lists.push_back(group);
    if (absl::StartsWith(group, "\"")) return;
    const bool binds_all = Scanner(scanner_).Sees("=");
    ForEachValueName(group, [&](View name) {
      AddValue(name, binds_all || Scanner(group.substr(name.end() - group.begin())).Sees("="));
    });
  }

  Scanner& scanner_;
  Scanner end_ = scanner_;
  const int depth_;
  OperationText& operation_;
  // With the values that were bound for the next region.
  BlockText entry_;
};

absl::Status TakeResults(Scanner& scanner, OperationText& operation) {
  while (scanner.Take("%")) {
    const View name = scanner.Word(kNameCharacters);
    const std::optional<int64_t> count = scanner.Take(":") ? scanner.Integer() : std::nullopt;
    if (name.empty() || count.value_or(1) < 1 || count > kMostResults)
      return scanner.Error("a result");
    for (int64_t i = 0; i < count.value_or(1); ++i)
      operation.results.push_back(count > 1 ? absl::StrCat(name, "#", i) : std::string(name));
    if (!scanner.Take(",")) break;
  }
  return operation.results.empty() ? absl::OkStatus() : scanner.Expect("=");
}

absl::Status TakeOperation(Scanner& scanner, int depth, OperationText& operation) {
  const View start = scanner.Rest();
  RWFUZZ_RETURN_IF_ERROR(TakeResults(scanner, operation));
  const bool generic = scanner.Sees("\"");
  const Scanner at_name = scanner;
  operation.name = TakeOperationName(scanner);
  if (!IsOperationName(operation.name)) return Scanner(at_name).Error("an operation");
  if (generic || operation.returns() || !HasKnownSyntax(operation.name)) {
    operation.regular = TakeRegularRest(scanner, generic, depth, operation);
  } else {
    CustomParser parser(scanner, depth, operation);
    operation.custom = parser.Run();
    scanner = parser.end();
  }
  if (!operation.regular && !operation.custom) {
    operation = {.results = operation.results, .name = operation.name};
    scanner = at_name;
    SkipStatement(scanner);
  }
  operation.text = absl::StripTrailingAsciiWhitespace(scanner.Since(start));
  SkipLocation(scanner);
  return absl::OkStatus();
}

}  // namespace

View OperationText::Find(View attribute) const {
  for (const auto& [key, value] : attributes) {
    if (key == attribute) return value;
  }
  return "";
}

View TakeOperationName(Scanner& scanner) {
  return scanner.Sees("\"") ? Inside(scanner.Group()) : scanner.Word("_.$");
}

void SkipLocation(Scanner& scanner) {
  if (scanner.TakeWord("loc")) scanner.Group();
}

Views TakeTypes(Scanner& scanner) {
  return scanner.Sees("(") ? SplitList(Inside(scanner.Group())) : Views{TakeType(scanner)};
}

bool GoesOn(View line) {
  return absl::StrContains(",:=", line.back()) || absl::EndsWith(line, "->");
}

void SkipStatement(Scanner& scanner) {
  for (bool goes_on = true; goes_on;) {
    const View line = scanner.Until("\n}");
    Scanner ahead = scanner;
    goes_on = !line.empty() && (GoesOn(line) || ahead.Sees(":") || ahead.Sees("->") ||
                                ahead.Sees("(") || (ahead.Sees("{") && !ahead.Sees("{-#")) ||
                                ahead.TakeWord("else") || ahead.TakeWord("do"));
  }
}

void AddAttributes(View dictionary, OperationText& operation) {
  for (const View entry : SplitList(Inside(dictionary))) {
    Scanner scanner(entry);
    const View key = TakeOperationName(scanner);
    operation.attributes.emplace_back(key, scanner.Take("=") ? scanner.Rest() : "unit");
  }
}

absl::Status AddArguments(View list, BlockText& block) {
  for (const View argument : SplitList(Inside(list))) {
    Scanner scanner(argument);
    const View name = scanner.Take("%") ? scanner.Word(kNameCharacters) : "";
    const View type = scanner.Take(":") ? TakeType(scanner) : "";
    if (name.empty() || type.empty())
      return Invalid("argument '", OneLine(argument, 60), "' needs a name and a type");
    block.arguments.emplace_back(name, type);
  }
  return absl::OkStatus();
}

absl::StatusOr<RegionText> TakeRegion(Scanner& scanner, BlockText entry, int depth) {
  RegionText region;
  region.emplace_back(std::move(entry)).operations.reserve(depth == 0 ? kUsualOperations : 2);
  while (!scanner.Take("}")) {
    if (scanner.Take("^")) {
      if (!region.back().operations.empty()) region.emplace_back();
      region.back() = {.label = scanner.Word(kNameCharacters)};
      RWFUZZ_RETURN_IF_ERROR(AddArguments(scanner.Sees("(") ? scanner.Group() : "", region.back()));
      RWFUZZ_RETURN_IF_ERROR(scanner.Expect(":"));
      continue;
    }
    RWFUZZ_RETURN_IF_ERROR(TakeOperation(scanner, depth, region.back().operations.emplace_back()));
    RWFUZZ_RETURN_IF_ERROR(CheckNodeCount(region.back().operations.size()));
  }
  return region;
}

void ForEachValueName(View text, absl::FunctionRef<void(View)> visit) {
  for (size_t at = text.find('%'); at != View::npos; at = text.find('%', at + 1))
    visit(Scanner(text.substr(at + 1)).Word(kNameCharacters));
}

void ForEachOperation(const RegionText& region,
                      absl::FunctionRef<void(const OperationText&)> visit) {
  for (const BlockText& block : region) {
    for (const OperationText& operation : block.operations) {
      visit(operation);
      for (const RegionText& inner : operation.regions) ForEachOperation(inner, visit);
    }
  }
}

}  // namespace rwfuzz::mlir
