#include "dialects/mir/frame.h"

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "dialects/mir/float_mode.h"

namespace rwfuzz::mir {
namespace {

// The register that a live-in is copied to may be gone or renumbered, and llc does without it.
std::string WithoutVirtualRegister(absl::string_view line) {
  const size_t start = line.find("virtual-reg:");
  if (start == absl::string_view::npos) return std::string(line);
  const size_t end = std::min(line.find_first_of(",}", start), line.size());
  return absl::StrCat(line.substr(0, start), "virtual-reg: '' ", line.substr(end));
}

void ReadHeader(absl::Span<const absl::string_view> lines, Frame& frame) {
  bool in_info = false;
  // The indent of the `mode` key, while its lines last.
  size_t mode_indent = absl::string_view::npos;
  for (const absl::string_view line : lines) {
    const absl::string_view content = absl::StripLeadingAsciiWhitespace(line);
    const size_t indent = line.size() - content.size();
    if (absl::ascii_isalpha(line.front())) in_info = absl::StartsWith(line, kFunctionInfoKey);
    if (indent <= mode_indent)
      mode_indent =
          in_info && absl::StartsWith(content, "mode:") ? indent : absl::string_view::npos;
    if (absl::StartsWith(line, "stack:") && absl::EndsWith(line, "[]")) continue;
    frame.has_stack = frame.has_stack || absl::StartsWith(line, "stack:");
    if (!in_info) {
      absl::StrAppend(&frame.header, WithoutVirtualRegister(line), "\n");
    } else if (!frame.info) {
      frame.info = "";
    } else if (mode_indent == absl::string_view::npos) {
      absl::StrAppend(&*frame.info, line, "\n");
    }
  }
}

}  // namespace

Frame Frame::Around(const FunctionText& function) {
  Frame frame;
  frame.module = absl::StrReplaceAll(function.module, {{"\r\n", "\n"}});
  frame.name = std::string(function.name);
  frame.header = "";
  frame.live_ins = {function.blocks[0].live_ins.begin(), function.blocks[0].live_ins.end()};
  ReadHeader(function.header, frame);
  if (!frame.info && !FloatMode::In(function).is_default()) frame.info = "";
  for (const auto& [number, name] : function.classes)
    frame.classes.emplace_back(absl::StrCat("%", number), name);
  // One that is only named where it is undefined has its class there.
  for (const InstructionText& instruction : function.instructions) {
    for (const OperandText& operand : instruction.operands) {
      if (operand.is_virtual() && !operand.register_class.empty() && !operand.defines)
        frame.classes.emplace_back(operand.name, operand.register_class);
    }
  }
  return frame;
}

const Frame& Frame::Of(const Graph& graph) {
  static const auto* const kPlain = new Frame;
  return graph.surroundings ? static_cast<const Frame&>(*graph.surroundings) : *kPlain;
}

}  // namespace rwfuzz::mir
