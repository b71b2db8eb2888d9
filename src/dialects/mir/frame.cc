#include "dialects/mir/frame.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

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
  Frame frame = {absl::StrReplaceAll(function.module, {{"\r\n", "\n"}}), std::string(function.name),
                 "", "", absl::StrJoin(function.live_ins, ",")};
  for (const absl::string_view line : function.header)
    absl::StrAppend(&frame.header, WithoutVirtualRegister(line), "\n");
  for (const absl::string_view line : function.label)
    absl::StrAppend(&frame.label, frame.label.empty() ? "  " : "    ", line, "\n");
  for (const auto& [number, name] : function.classes)
    absl::StrAppend(&frame.classes, "%", number, ":", name, ",");
  return frame;
}

Frame Frame::Of(const Graph& graph) {
  if (!graph.native) return {};
  const std::vector<std::string> parts = absl::StrSplit(*graph.native, absl::ByChar('\0'));
  return {parts[0], parts[1], parts[2], parts[3], parts[4], parts[5]};
}

Native Frame::Pack() const {
  return std::make_shared<std::string>(
      absl::StrJoin({module, name, header, label, live_ins, classes}, std::string(1, '\0')));
}

}  // namespace rwfuzz::mir
