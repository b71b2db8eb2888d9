#include "dialects/mir/syntax.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "base/text.h"
#include "dialects/text/scanner.h"
#include "graph/limits.h"

namespace rwfuzz::mir {
namespace {

using View = absl::string_view;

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

OperandText ParseOperand(View text, bool defines) {
  OperandText operand = {.text = text, .defines = defines};
  while (!text.empty() && absl::ascii_isalpha(text.front())) {
    const View flag = TakeName(text);
    text = Trimmed(text);
    operand.implicit |= flag == "implicit" || flag == "implicit-def";
    operand.defines |= flag == "def" || flag == "implicit-def";
    operand.killed |= flag == "killed";
    operand.dead |= flag == "dead";
    operand.unusual |= flag != "implicit" && flag != "implicit-def" && flag != "killed" &&
                       flag != "dead" && flag != "debug-use";
  }
  if (VirtualRegisterLength(text) > 0 || absl::StartsWith(text, "$")) {
    operand.name = TakeName(text, 1);
    if (absl::ConsumePrefix(&text, ".")) operand.subregister = TakeName(text);
    text = Trimmed(text);
    if (absl::ConsumePrefix(&text, ":")) operand.register_class = TakeName(text = Trimmed(text));
    operand.unusual |= !text.empty();
  } else if (absl::int128 number = 0;
             absl::SimpleAtoi(text, &number) && number >= INT64_MIN && number <= UINT64_MAX) {
    operand.immediate = static_cast<int64_t>(number);
  }
  return operand;
}

void ParseOperands(View text, bool defines, InstructionText& instruction) {
  while (!(text = Trimmed(text)).empty()) {
    const size_t comma = std::min(FindOutside(text, ','), text.size());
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
  while (!line.empty() && absl::ascii_islower(line.front())) {
    TakeName(line);
    line = Trimmed(line);
    instruction.unusual = true;
  }
  instruction.opcode = TakeName(line);
  const size_t memory = line.find("::");
  instruction.unusual |= memory != View::npos || instruction.opcode.empty();
  ParseOperands(line.substr(0, memory), false, instruction);
  return instruction;
}

bool IsLabel(View line) { return absl::StartsWith(line, "bb.") && absl::EndsWith(line, ":"); }

bool StartsTail(const InstructionText& instruction) {
  for (const View start : {"S_ENDPGM", "S_BRANCH", "S_CBRANCH", "S_SETPC", "SI_RETURN", "SI_IF",
                           "SI_ELSE", "SI_LOOP", "SI_TCRETURN", "G_BR"}) {
    if (absl::StartsWith(instruction.opcode, start)) return true;
  }
  return IsLabel(instruction.line) || absl::EndsWith(instruction.opcode, "_term") ||
         absl::EndsWith(instruction.line, "{");
}

bool OpensBlock(View line) {
  return IsLabel(line) || absl::StartsWith(line, "successors:") ||
         absl::StartsWith(line, "liveins:");
}

// Later blocks bring their own lines, and a bundle its brace.
bool IsWellFormed(const InstructionText& instruction, View previous) {
  const View line = instruction.line;
  if (IsLabel(line) || line == "}") return true;
  if (OpensBlock(line)) return OpensBlock(previous);
  const size_t equals = FindOutside(line, '=');
  const auto is_register = [&](const OperandText& operand) {
    return equals == View::npos || operand.text.data() > line.data() + equals ||
           !operand.name.empty();
  };
  return !instruction.opcode.empty() && absl::ascii_isupper(instruction.opcode.front()) &&
         std::ranges::all_of(instruction.operands, is_register);
}

void ParseBodyLine(View line, FunctionText& function) {
  line = Trimmed(line.substr(0, FindOutside(line, ';')));
  if (line.empty()) return;
  if (function.instructions.empty()) {
    if ((function.label.empty() && IsLabel(line)) || absl::StartsWith(line, "successors:"))
      return function.label.push_back(line);
    if (absl::ConsumePrefix(&line, "liveins:")) {
      for (const View name : absl::StrSplit(line, ',', absl::SkipWhitespace()))
        function.live_ins.push_back(Trimmed(name));
      return;
    }
  }
  function.instructions.push_back(ParseInstruction(line));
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
    if (absl::StartsWith(first_line, "---") && absl::EndsWith(first_line, "|")) {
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
  View key;
  for (const View line : absl::StrSplit(documents.functions.front(), '\n')) {
    const View content = Trimmed(line);
    if (content.empty() || content.front() == '#' || absl::StartsWith(line, "---")) continue;
    const bool is_key = absl::ascii_isalpha(line.front());
    if (is_key) key = Trimmed(line.substr(0, line.find(':')));
    if (key == "name") {
      if (is_key) function.name = Trimmed(content.substr(content.find(':') + 1));
    } else if (key == "registers") {
      ParseRegistersLine(content, function);
    } else if (key != "body") {
      function.header.push_back(absl::StripTrailingAsciiWhitespace(line));
    } else if (!is_key) {
      ParseBodyLine(content, function);
      RWFUZZ_RETURN_IF_ERROR(CheckNodeCount(function.instructions.size()));
    }
  }
  function.name = Trimmed(function.name.substr(0, function.name.find(" #")));
  if (function.name.empty()) return Invalid("it is no MIR file: its first function has no name");
  if (function.label.empty() || !IsLabel(function.label.front()))
    return Invalid("function '", function.name, "' has no basic block");
  View previous;
  for (const InstructionText& instruction : function.instructions) {
    if (!IsWellFormed(instruction, std::exchange(previous, instruction.line)))
      return Invalid("function '", function.name, "': '", OneLine(instruction.line, 100),
                     "' is no instruction");
  }
  function.tail =
      std::ranges::find_if(function.instructions, StartsTail) - function.instructions.begin();
  return function;
}

View CpuNamedIn(View file) {
  const Documents documents = CutDocuments(file);
  // In llc too, the attribute wins over the flag.
  if (const View cpu = ValueOf(documents.module, R"("target-cpu"=")"); !cpu.empty()) return cpu;
  const View comments = documents.comments;
  const size_t run = comments.find("RUN:");
  return run == View::npos
             ? ""
             : ValueOf(comments.substr(run, comments.find('\n', run) - run), "-mcpu=");
}

void ForEachVirtualRegister(View text, absl::FunctionRef<void(View)> visit) {
  for (size_t at = text.find('%'); at != View::npos; at = text.find('%', at + 1)) {
    if (const size_t length = VirtualRegisterLength(text.substr(at)))
      visit(text.substr(at, length));
  }
}

}  // namespace rwfuzz::mir
