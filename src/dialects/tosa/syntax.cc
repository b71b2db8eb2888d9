#include "dialects/tosa/syntax.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "base/text.h"
#include "dialects/text/scanner.h"
#include "graph/limits.h"

namespace rwfuzz::tosa {
namespace {

using View = absl::string_view;

constexpr char kNameCharacters[] = "_.$-#";
constexpr int64_t kMostResults = 1 << 12;

View TakeOperationName(Scanner& scanner) {
  return scanner.Sees("\"") ? Inside(scanner.Group()) : scanner.Word("_.$");
}

void SkipLocation(Scanner& scanner) {
  if (scanner.TakeWord("loc")) scanner.Group();
}

View TakeType(Scanner& scanner) {
  const View start = scanner.Rest();
  if (scanner.Word("_.!").empty()) return "";
  if (scanner.Touches('<') && scanner.Group().empty()) return "";
  return scanner.Since(start);
}

// One type, or a list of them in brackets.
std::vector<View> TakeTypes(Scanner& scanner) {
  return scanner.Sees("(") ? SplitList(Inside(scanner.Group())) : std::vector{TakeType(scanner)};
}

bool GoesOn(View line) {
  return absl::StrContains(",:=", line.back()) || absl::EndsWith(line, "->");
}

// An operation in a syntax of its own ends with its line, unless the next one evidently goes on.
void SkipStatement(Scanner& scanner) {
  for (bool goes_on = true; goes_on;) {
    const View line = scanner.Until("\n}");
    Scanner ahead = scanner;
    goes_on = !line.empty() && (GoesOn(line) || ahead.Sees(":") || ahead.Sees("->") ||
                                ahead.Sees("{") || ahead.TakeWord("else") || ahead.TakeWord("do"));
  }
}

void AddAttributes(View dictionary, OperationText& operation) {
  for (const View entry : SplitList(Inside(dictionary))) {
    Scanner scanner(entry);
    const View key = TakeOperationName(scanner);
    operation.attributes.emplace_back(key, scanner.Take("=") ? scanner.Rest() : "unit");
  }
}

bool TakeRegularRest(Scanner& scanner, bool generic, OperationText& operation) {
  const bool returns = operation.name == "return" || operation.name == "func.return";
  if (generic && !scanner.Take("(")) return false;
  while (scanner.Take("%")) {
    operation.operands.push_back(scanner.Word(kNameCharacters));
    if (!scanner.Take(",")) break;
  }
  if (generic && !scanner.Take(")")) return false;
  if (scanner.Sees("<"))
    AddAttributes(absl::StripAsciiWhitespace(Inside(scanner.Group())), operation);
  if (scanner.Sees("{")) AddAttributes(scanner.Group(), operation);
  if (returns && !generic && operation.operands.empty()) return operation.results.empty();
  if (!scanner.Take(":")) return false;
  if (scanner.Sees("(")) {
    operation.operand_types = TakeTypes(scanner);
    if (!scanner.Take("->")) return false;
    operation.result_types = TakeTypes(scanner);
  } else if (returns || operation.name == "tensor.cast") {
    do {
      operation.operand_types.push_back(TakeType(scanner));
    } while (scanner.Take(","));
    if (scanner.TakeWord("to")) operation.result_types = {TakeType(scanner)};
  }
  return operation.operand_types.size() == operation.operands.size() &&
         operation.result_types.size() == operation.results.size() &&
         (generic || returns || !operation.results.empty());
}

absl::StatusOr<OperationText> TakeOperation(Scanner& scanner) {
  const View start = scanner.Rest();
  OperationText operation;
  while (scanner.Take("%")) {
    const View name = scanner.Word(kNameCharacters);
    const std::optional<int64_t> count = scanner.Take(":") ? scanner.Integer() : std::nullopt;
    if (name.empty() || count.value_or(1) < 1 || count > kMostResults)
      return scanner.Error("a result");
    for (int64_t i = 0; i < count.value_or(1); ++i)
      operation.results.push_back(count > 1 ? absl::StrCat(name, "#", i) : std::string(name));
    if (!scanner.Take(",")) break;
  }
  if (!operation.results.empty()) RWFUZZ_RETURN_IF_ERROR(scanner.Expect("="));
  const bool generic = scanner.Sees("\"");
  const Scanner at_name = scanner;
  operation.name = TakeOperationName(scanner);
  // Only the func dialect's operations go without its name.
  const bool named = absl::StrContains(operation.name, '.') || operation.name == "return" ||
                     operation.name == "constant" || absl::StartsWith(operation.name, "call");
  if (!named) return Scanner(at_name).Error("an operation of the function's one block");
  operation.regular = TakeRegularRest(scanner, generic, operation) && !Scanner(scanner).Sees("{");
  if (!operation.regular) {
    operation = {.results = operation.results, .name = operation.name};
    scanner = at_name;
    SkipStatement(scanner);
  }
  operation.text = absl::StripTrailingAsciiWhitespace(scanner.Since(start));
  SkipLocation(scanner);
  return operation;
}

absl::Status AddArguments(View list, FunctionText& function) {
  for (const View argument : SplitList(Inside(list))) {
    Scanner scanner(argument);
    const View name = scanner.Take("%") ? scanner.Word(kNameCharacters) : "";
    const View type = scanner.Take(":") ? TakeType(scanner) : "";
    if (name.empty() || type.empty())
      return Invalid("argument '", OneLine(argument, 60), "' needs a name and a type");
    function.arguments.emplace_back(name, type);
  }
  return absl::OkStatus();
}

// Leaves the scanner before the body's brace, if there is a body. Returns the arguments' list.
View TakeHeader(Scanner& scanner, FunctionText& function) {
  scanner.Word();
  if (scanner.Take("@"))
    function.name = scanner.Sees("\"") ? scanner.Group() : scanner.Word("_.$-");
  const View arguments = scanner.Group();
  if (scanner.Take("->")) TakeTypes(scanner);
  if (scanner.TakeWord("attributes")) scanner.Group();
  return arguments;
}

bool TakeAliasName(Scanner& scanner) {
  return (scanner.Take("#") || scanner.Take("!")) && !scanner.Word("_.$-").empty() &&
         scanner.Take("=");
}

// Steps into a module, or out of one. False if neither stands here.
bool PassModuleBorder(Scanner& scanner) {
  if (scanner.TakeWord("module") || scanner.TakeWord("builtin.module")) {
    if (scanner.Take("@")) TakeOperationName(scanner);
    if (scanner.TakeWord("attributes")) scanner.Group();
    return scanner.Take("{");
  }
  if (scanner.Take("\"builtin.module\"")) {
    scanner.Group();
    if (scanner.Sees("<")) scanner.Group();
    return scanner.Take("(") && scanner.Take("{");
  }
  if (!scanner.Take("}")) return false;
  scanner.Take(")") ? SkipStatement(scanner) : SkipLocation(scanner);
  return true;
}

}  // namespace

View OperationText::Find(View attribute) const {
  for (const auto& [key, value] : attributes) {
    if (key == attribute) return value;
  }
  return "";
}

absl::StatusOr<FileText> CutFile(View file) {
  FileText cut;
  for (Scanner scanner(file); !scanner.AtEnd();) {
    if (PassModuleBorder(scanner)) continue;
    const View start = scanner.Rest();
    const bool is_alias = scanner.Sees("#") || scanner.Sees("!");
    bool has_body = scanner.Sees("\"func.func\"");
    if (scanner.TakeWord("func.func")) {
      FunctionText header;
      if (!absl::StartsWith(TakeHeader(scanner, header), "(") || header.name.empty())
        return scanner.Error("a function's name and arguments");
      has_body = scanner.Sees("{");
      if (has_body && scanner.Group().empty()) return scanner.Error("a body whose brackets close");
      SkipLocation(scanner);
    } else {
      Scanner ahead = scanner;
      const bool recognised =
          is_alias ? TakeAliasName(ahead)
                   : ahead.Sees("{-#") || absl::StrContains(TakeOperationName(ahead), '.');
      if (!recognised) return scanner.Error("an MLIR function");
      SkipStatement(scanner);
      // It would swallow whatever is written behind it.
      if (GoesOn(absl::StripTrailingAsciiWhitespace(scanner.Since(start))))
        return scanner.Error("the rest of a statement");
      has_body = has_body && absl::StrContains(scanner.Since(start), "func.return");
    }
    (has_body   ? cut.functions
     : is_alias ? cut.aliases
                : cut.others)
        .push_back(scanner.Since(start));
  }
  if (cut.functions.empty()) return Invalid("it holds no MLIR function");
  return cut;
}

absl::StatusOr<FunctionText> ParseFunction(View file, View function_text) {
  FunctionText function;
  Scanner scanner(file, function_text);
  if (scanner.TakeWord("func.func")) {
    RWFUZZ_RETURN_IF_ERROR(AddArguments(TakeHeader(scanner, function), function));
    RWFUZZ_RETURN_IF_ERROR(scanner.Expect("{"));
  } else {
    scanner.Group();
    scanner.Group();
    OperationText header;
    if (scanner.Sees("<")) AddAttributes(Inside(scanner.Group()), header);
    function.name = header.Find("sym_name");
    if (!scanner.Take("(") || !scanner.Take("{")) return scanner.Error("a function's body");
  }
  if (scanner.Take("^")) {
    scanner.Word();
    RWFUZZ_RETURN_IF_ERROR(AddArguments(scanner.Group(), function));
    RWFUZZ_RETURN_IF_ERROR(scanner.Expect(":"));
  }
  while (!scanner.Sees("}")) {
    RWFUZZ_ASSIGN_OR_RETURN(function.operations.emplace_back(), TakeOperation(scanner));
    RWFUZZ_RETURN_IF_ERROR(CheckNodeCount(function.operations.size()));
  }
  const OperationText* last = function.operations.empty() ? nullptr : &function.operations.back();
  if (last == nullptr || !last->regular || (last->name != "return" && last->name != "func.return"))
    return scanner.Error("a return with its types");
  return function;
}

std::vector<std::string> SplitFunctions(View file) {
  const absl::StatusOr<FileText> cut = CutFile(file);
  if (!cut.ok() || cut->functions.size() == 1) return {std::string(file)};
  std::string notes;
  for (const View line : absl::StrSplit(file, '\n')) {
    if (absl::StrContains(line, "// rwfuzz.")) absl::StrAppend(&notes, line, "\n");
  }
  std::vector<std::string> files;
  for (const View function : cut->functions) {
    // Blank lines keep the error's line number true.
    if (!ParseFunction(file, function).ok())
      return {std::string(std::count(file.data(), function.data(), '\n'), '\n')
                  .append(function.data(), function.size())};
    std::string& piece =
        files.emplace_back(absl::StrCat(notes, absl::StrJoin(cut->aliases, "\n"), "\n", function,
                                        "\n", absl::StrJoin(cut->others, "\n")));
    for (const View other :
         absl::StrContains(function, "call") ? cut->functions : std::vector<View>()) {
      if (other.data() != function.data()) absl::StrAppend(&piece, "\n", other);
    }
  }
  return files;
}

void ForEachValueName(View text, absl::FunctionRef<void(View)> visit) {
  for (size_t at = text.find('%'); at != View::npos; at = text.find('%', at + 1))
    visit(Scanner(text.substr(at + 1)).Word(kNameCharacters));
}

}  // namespace rwfuzz::tosa
