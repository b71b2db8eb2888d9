#include "dialects/mir/syntax.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "dialects/mir/machine.h"
#include "dialects/text/scanner.h"
#include "graph/limits.h"

namespace rwfuzz::mir {
namespace {

using View = absl::string_view;

constexpr size_t kUsualInstructions = 64;

View Trimmed(View text) { return absl::StripAsciiWhitespace(text); }
bool IsNameCharacter(char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; }

View TakeName(View& text, size_t from = 0) {
  while (from < text.size() && IsNameCharacter(text[from])) ++from;
  const View name = text.substr(0, from);
  text.remove_prefix(from);
  return name;
}

// The length of the virtual register that `text` starts with, or 0.
size_t VirtualRegisterLength(View text) {
  View rest = text;
  if (!absl::StartsWith(text, "%")) return 0;
  const View name = TakeName(rest, 1);
  for (const View other : {"%", "%bb", "%subreg", "%stack", "%fixed-stack", "%ir", "%ir-block",
                           "%const", "%jump-table"}) {
    if (name == other) return 0;
  }
  return name.size();
}

// The first of `wanted` outside quotes and brackets.
size_t FindOutside(View text, char wanted) {
  int depth = 0;
  bool quoted = false;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"') quoted = !quoted;
    if (quoted) continue;
    if (c == wanted && depth <= 0) return at;
    if (c == '(' || c == '<') ++depth;
    if (c == ')' || c == '>') --depth;
  }
  return View::npos;
}

// The number after `prefix`, which a name may follow.
std::optional<int> NumberIn(View text, View prefix) {
  int number = 0;
  if (!absl::ConsumePrefix(&text, prefix) ||
      !absl::SimpleAtoi(text.substr(0, text.find_first_not_of("0123456789")), &number))
    return std::nullopt;
  return number;
}

// What follows a register's name. A type such as (s32) and a tie say nothing of its value.
void ParseSuffixes(View text, OperandText& operand) {
  if (absl::ConsumePrefix(&text, ".")) operand.subregister = TakeName(text);
  text = Trimmed(text);
  if (absl::ConsumePrefix(&text, ":")) operand.register_class = TakeName(text = Trimmed(text));
  text = Trimmed(text);
  operand.unusual |= !text.empty() && (text.front() != '(' || text.back() != ')');
}

OperandText ParseOperand(View text, bool defines) {
  constexpr View kFlags[] = {"implicit", "implicit-def", "killed",    "dead",
                             "undef",    "debug-use",    "renamable", "early-clobber"};
  OperandText operand = {.text = text, .defines = defines};
  while (!text.empty() && absl::ascii_isalpha(text.front())) {
    const View flag = TakeName(text);
    text = Trimmed(text);
    operand.implicit |= flag == "implicit" || flag == "implicit-def";
    operand.defines |= flag == "def" || flag == "implicit-def";
    operand.killed |= flag == "killed";
    operand.dead |= flag == "dead";
    operand.undefined |= flag == "undef";
    operand.unusual |= std::ranges::count(kFlags, flag) == 0;
  }
  if (VirtualRegisterLength(text) > 0 || absl::StartsWith(text, "$")) {
    operand.name = TakeName(text, 1);
    ParseSuffixes(text, operand);
  } else if (absl::int128 number = 0;
             absl::SimpleAtoi(text, &number) && number >= INT64_MIN && number <= UINT64_MAX) {
    operand.immediate = static_cast<int64_t>(number);
  } else {
    operand.block = NumberIn(text, "%bb.");
    operand.slot = NumberIn(text, "%stack.");
  }
  return operand;
}

void ParseOperands(View text, bool defines, InstructionText& instruction) {
  while (!(text = Trimmed(text)).empty()) {
    const size_t comma = std::min(FindOutside(text, ','), text.size());
    if (!absl::StartsWith(text, "debug-location") && !absl::StartsWith(text, "debug-instr-number"))
      instruction.operands.push_back(ParseOperand(Trimmed(text.substr(0, comma)), defines));
    text.remove_prefix(std::min(comma + 1, text.size()));
  }
}

InstructionText ParseInstruction(View line) {
  InstructionText instruction = {.line = line};
  if (const size_t equals = FindOutside(line, '='); equals != View::npos) {
    ParseOperands(line.substr(0, equals), true, instruction);
    line = Trimmed(line.substr(equals + 1));
  }
  // Flags are in lower case, and opcodes start with a capital.
  const View flagged = line;
  while (!line.empty() && absl::ascii_islower(line.front())) {
    TakeName(line);
    line = Trimmed(line);
  }
  instruction.flags = Trimmed(flagged.substr(0, flagged.size() - line.size()));
  instruction.opcode = TakeName(line);
  const size_t memory = std::min(line.find("::"), line.size());
  instruction.memory = Trimmed(line.substr(std::min(memory + 2, line.size())));
  ParseOperands(absl::StripSuffix(line.substr(0, memory), "{"), false, instruction);
  return instruction;
}

bool IsWellFormed(const InstructionText& instruction) {
  const View line = instruction.line;
  const size_t equals = FindOutside(line, '=');
  const auto is_register = [&](const OperandText& operand) {
    return equals == View::npos || operand.text.data() > line.data() + equals ||
           !operand.name.empty();
  };
  return line == "}" ||
         (!instruction.opcode.empty() && absl::ascii_isupper(instruction.opcode.front()) &&
          std::ranges::all_of(instruction.operands, is_register));
}

// False if the line is none of those that may follow a label.
bool ParseBlockLine(View line, BlockText& block) {
  View list = line;
  const bool has_successors = absl::ConsumePrefix(&list, "successors:");
  if (!has_successors && !absl::ConsumePrefix(&list, "liveins:")) return false;
  block.lines.push_back(line);
  if (has_successors && !block.successors) block.successors.emplace();
  for (const View item : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    if (has_successors) block.successors->push_back(NumberIn(Trimmed(item), "%bb.").value_or(-1));
    if (!has_successors) block.live_ins.push_back(Trimmed(item));
  }
  return true;
}

bool IsInOpenBundle(const InstructionText& instruction) {
  return instruction.bundled && instruction.line != "}";
}

absl::Status ParseBodyLine(View line, FunctionText& function) {
  line = Trimmed(line.substr(0, FindOutside(line, ';')));
  if (line.empty()) return absl::OkStatus();
  const size_t count = function.instructions.size();
  RWFUZZ_RETURN_IF_ERROR(CheckNodeCount(count + function.blocks.size()));
  if (const std::optional<int> number = NumberIn(line, "bb."); number && line.back() == ':') {
    function.blocks.push_back({.number = *number, .lines = {line}, .first = count, .end = count});
    return absl::OkStatus();
  }
  if (function.blocks.empty()) return Invalid("function '", function.name, "' has no basic block");
  BlockText& block = function.blocks.back();
  if (block.first == count && ParseBlockLine(line, block)) return absl::OkStatus();
  const bool in_bundle = block.first < count && IsInOpenBundle(function.instructions.back());
  InstructionText& instruction = function.instructions.emplace_back(ParseInstruction(line));
  instruction.bundled = in_bundle || line.back() == '{';
  ++block.end;
  if (IsWellFormed(instruction)) return absl::OkStatus();
  return Invalid("function '", function.name, "': '", OneLine(line, 100), "' is no instruction");
}

// The word after `key` in `line`.
View ValueOf(View line, View key) {
  const size_t at = line.find(key);
  if (at == View::npos) return "";
  View rest = Trimmed(line.substr(at + key.size()));
  absl::ConsumePrefix(&rest, "'");
  return TakeName(rest);
}

void ParseRegistersLine(View line, FunctionText& function) {
  if (const View id = ValueOf(line, "id:"); !id.empty()) function.classes.emplace_back(id, "_");
  const View name = ValueOf(line, "class:");
  if (!name.empty() && !function.classes.empty()) function.classes.back().second = name;
}

struct Documents {
  View comments;
  View module;
  std::vector<View> functions;
};

Documents CutDocuments(View file) {
  file = WithoutByteOrderMark(file);
  Documents documents;
  size_t start = View::npos;
  const auto close = [&](size_t end) {
    if (start == View::npos) return;
    const View document = file.substr(start, end - start);
    const View first_line = Trimmed(document.substr(0, document.find('\n')));
    if (documents.functions.empty() && absl::StartsWith(first_line, "---") &&
        absl::EndsWith(first_line, "|")) {
      documents.module = document;
    } else if (absl::StrContains(document, "name")) {
      documents.functions.push_back(document);
    }
    start = View::npos;
  };
  documents.comments = file;
  for (size_t at = 0, end = 0; at < file.size(); at = end + 1) {
    end = std::min(file.find('\n', at), file.size());
    const View line = file.substr(at, end - at);
    const bool opens = absl::StartsWith(line, "---");
    if (opens || absl::StartsWith(line, "...")) close(at);
    // YAML lets the first document do without its dashes.
    if (opens || (start == View::npos && !line.empty() && absl::ascii_isalpha(line.front()))) {
      start = at;
      documents.comments = documents.comments.substr(0, at);
    }
  }
  close(file.size());
  return documents;
}

// llc makes an empty machine function of each definition that has none, and some passes crash on
// those. It leaves alone one that is available_externally.
std::string ModuleForOnly(View module, View function) {
  const size_t key =
      absl::StartsWith(function, "name") ? 0 : std::min(function.find("\nname"), function.size());
  View name = function.substr(std::min(function.find(':', key), function.size() - 1) + 1);
  name = Trimmed(name.substr(0, std::min(name.find('\n'), name.find(" #"))));
  if (name.size() >= 2 && absl::StrContains("'\"", name.front()))
    name = name.substr(1, name.size() - 2);
  return absl::StrJoin(absl::StrSplit(module, '\n'), "\n", [&](std::string* out, View line) {
    View rest = absl::StripLeadingAsciiWhitespace(line);
    const View indent = line.substr(0, line.size() - rest.size());
    const bool own = absl::StrContains(line, absl::StrCat("@", name, "(")) ||
                     absl::StrContains(line, absl::StrCat("@\"", name, "\"("));
    if (own || !absl::ConsumePrefix(&rest, "define ")) return absl::StrAppend(out, line);
    for (const View linkage : {"private ", "internal ", "external ", "weak ", "weak_odr ",
                               "linkonce ", "linkonce_odr ", "available_externally "})
      absl::ConsumePrefix(&rest, linkage);
    absl::StrAppend(out, indent, "define available_externally ", rest);
  });
}

// The first RUN line that has `flag`, with the lines that continue it.
std::string RunLineWith(View comments, View flag) {
  std::string command;
  for (const View line : absl::StrSplit(comments, '\n')) {
    const size_t run = line.find("RUN:");
    if (run == View::npos) continue;
    View part = Trimmed(line.substr(run + 4));
    const bool goes_on = absl::ConsumeSuffix(&part, "\\");
    absl::StrAppend(&command, " ", part);
    if (!goes_on && absl::StrContains(command, flag)) return command;
    if (!goes_on) command.clear();
  }
  return "";
}

// After an equals sign or a space.
View FlagValue(View command, View flag) {
  const size_t at = command.find(flag);
  if (at == View::npos) return "";
  command.remove_prefix(at + flag.size());
  command.remove_prefix(std::min(command.find_first_not_of("= '\""), command.size()));
  return command.substr(0, command.find_first_of(" \t'\""));
}

}  // namespace

std::vector<View> FunctionDocuments(View file) { return CutDocuments(file).functions; }

std::vector<std::string> SplitFunctions(View text) {
  const std::string file = WithLineFeeds(text);
  const Documents documents = CutDocuments(file);
  if (documents.functions.size() < 2) return {file};
  std::vector<std::string> files;
  files.reserve(documents.functions.size());
  for (const View function : documents.functions)
    files.push_back(
        absl::StrCat(documents.comments, ModuleForOnly(documents.module, function), function));
  return files;
}

absl::StatusOr<FunctionText> ParseFunction(View file) {
  const Documents documents = CutDocuments(file);
  if (absl::StrContains(file, '\0')) return Invalid("it is no MIR file: it holds a NUL byte");
  if (documents.functions.empty())
    return Invalid("it is no MIR file: it holds no machine function");
  FunctionText function = {.module = documents.module};
  // Most lines are instructions, and one is costly to move.
  function.instructions.reserve(
      std::min<size_t>(std::ranges::count(documents.functions.front(), '\n'), kUsualInstructions));
  View key;
  for (const View line : absl::StrSplit(documents.functions.front(), '\n')) {
    const View content = Trimmed(line);
    if (content.empty() || content.front() == '#' || absl::StartsWith(line, "---")) continue;
    const bool is_key = absl::ascii_isalpha(line.front());
    if (is_key) key = Trimmed(line.substr(0, line.find(':')));
    if (key.empty()) return Invalid("it is no MIR file: '", OneLine(content, 60), "' is no key");
    if (key == "name") {
      if (is_key) function.name = Trimmed(content.substr(content.find(':') + 1));
    } else if (key == "registers") {
      ParseRegistersLine(content, function);
    } else if (key != "body") {
      function.header.push_back(absl::StripTrailingAsciiWhitespace(line));
    } else if (!is_key) {
      RWFUZZ_RETURN_IF_ERROR(ParseBodyLine(content, function));
    }
  }
  function.name = Trimmed(function.name.substr(0, function.name.find(" #")));
  if (function.name.empty()) return Invalid("it is no MIR file: its first function has no name");
  if (function.blocks.empty()) return Invalid("function '", function.name, "' has no basic block");
  for (const BlockText& block : function.blocks) {
    if (block.first < block.end && IsInOpenBundle(function.instructions[block.end - 1]))
      return Invalid("function '", function.name, "': a bundle is not closed");
  }
  return function;
}

std::string CpuNamedIn(View file) {
  const Documents documents = CutDocuments(file);
  // In llc too, the attribute wins over the flag.
  View cpu = ValueOf(documents.module, R"("target-cpu"=")");
  const std::string run = RunLineWith(documents.comments, "-mcpu");
  if (cpu.empty()) cpu = FlagValue(run, "-mcpu");
  const std::string wide = absl::StrCat(cpu, Cpu::kWideWaves);
  const bool is_wide = absl::StrContains(documents.module, "+wavefrontsize64") ||
                       absl::StrContains(run, "+wavefrontsize64") ||
                       absl::StrContains(run, "=wavefrontsize64");
  return is_wide && FindCpu(wide).ok() ? wide : std::string(cpu);
}

std::vector<std::string> PassesNamedIn(View file) {
  const std::string run = RunLineWith(CutDocuments(file).comments, "-run-pass");
  std::vector<std::string> passes;
  // The flag may be given several times.
  for (size_t at = run.find("-run-pass"); at != View::npos; at = run.find("-run-pass", at + 1)) {
    for (const View pass : absl::StrSplit(FlagValue(View(run).substr(at), "-run-pass"), ','))
      if (!pass.empty() && pass != "none") passes.emplace_back(pass);
  }
  return passes;
}

void ForEachVirtualRegister(View text, absl::FunctionRef<void(View)> visit) {
  for (size_t at = text.find('%'); at != View::npos; at = text.find('%', at + 1)) {
    if (const size_t length = VirtualRegisterLength(text.substr(at)))
      visit(text.substr(at, length));
  }
}

}  // namespace rwfuzz::mir
