#include "dialects/mir/frame.h"

#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"

namespace rwfuzz::mir {
namespace {

// The register that a live-in is copied to may be gone or renumbered, and llc does without it.
std::string WithoutVirtualRegister(absl::string_view line) {
  const size_t start = line.find("virtual-reg:");
  if (start == absl::string_view::npos) return std::string(line);
  const size_t end = std::min(line.find_first_of(",}", start), line.size());
  return absl::StrCat(line.substr(0, start), "virtual-reg: '' ", line.substr(end));
}

}  // namespace

Frame Frame::Around(const FunctionText& function) {
  Frame frame;
  frame.module = absl::StrReplaceAll(function.module, {{"\r\n", "\n"}});
  frame.name = std::string(function.name);
  frame.header = frame.label = "";
  frame.live_ins = {function.live_ins.begin(), function.live_ins.end()};
  for (const absl::string_view line : function.header)
    absl::StrAppend(&frame.header, WithoutVirtualRegister(line), "\n");
  for (const absl::string_view line : function.label)
    absl::StrAppend(&frame.label, frame.label.empty() ? "  " : "    ", line, "\n");
  for (const auto& [number, name] : function.classes)
    frame.classes.emplace_back(absl::StrCat("%", number), name);
  return frame;
}

const Frame& Frame::Of(const Graph& graph) {
  static const auto* const kPlain = new Frame;
  return graph.surroundings ? static_cast<const Frame&>(*graph.surroundings) : *kPlain;
}

}  // namespace rwfuzz::mir
