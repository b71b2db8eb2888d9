#include "dialects/mir/float_mode.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "dialects/mir/isa.h"

namespace rwfuzz::mir {
namespace {

// From `key` to the first of `ends`. Empty if the text lacks it.
absl::string_view After(absl::string_view text, absl::string_view key, const char* ends) {
  const size_t at = text.find(key);
  if (at == absl::string_view::npos) return "";
  text.remove_prefix(at + key.size());
  return text.substr(0, text.find_first_of(ends));
}

// The function's `define` line, and the group of attributes that it names.
std::string DefinitionOf(const FunctionText& function) {
  for (const absl::string_view line : absl::StrSplit(function.module, '\n')) {
    if (!absl::StrContains(line, "define ") ||
        !absl::StrContains(line, absl::StrCat("@", function.name, "(")))
      continue;
    const std::string group = absl::StrCat("attributes #", After(line, " #", " {"), " ");
    return absl::StrCat(line, After(function.module, group, "\n"));
  }
  return "";
}

}  // namespace

FloatMode FloatMode::In(const FunctionText& function) {
  FloatMode mode;
  const std::string header = absl::StrJoin(function.header, "\n");
  if (absl::StrContains(header, "machineFunctionInfo")) {
    for (size_t key = 0; key < kKeyCount; ++key) {
      const absl::string_view value = After(header, absl::StrCat(" ", kNames[key], ":"), ",}#\n");
      mode.off_[key] = absl::StrContains(value, "false");
    }
    return mode;
  }
  const std::string definition = DefinitionOf(function);
  const auto attribute = [&](absl::string_view name) {
    return After(definition, absl::StrCat("\"", name, "\"=\""), "\"");
  };
  const absl::string_view convention = After(definition, " amdgpu_", " ");
  const bool is_shader = !convention.empty() && convention != "kernel" && convention != "gfx";
  mode.off_[kIeee] =
      attribute("amdgpu-ieee").empty() ? is_shader : attribute("amdgpu-ieee") != "true";
  mode.off_[kDx10Clamp] = attribute("amdgpu-dx10-clamp") == "false";
  const absl::string_view other = attribute("denormal-fp-math");
  const absl::string_view single = attribute("denormal-fp-math-f32");
  for (const auto& [input, text] :
       {std::pair{kSingleInputDenormals, single.empty() ? other : single},
        {kOtherInputDenormals, other}}) {
    // The output's mode comes first, and stands for both if it is alone.
    mode.off_[input] = absl::EndsWith(text, "preserve-sign");
    mode.off_[input + 1] = absl::StartsWith(text, "preserve-sign");
  }
  return mode;
}

FloatMode FloatMode::Of(const Graph& graph) {
  FloatMode mode;
  const auto node =
      std::ranges::find_if(graph.nodes, [](const Node& any) { return IsKind(any, Kind::kMode); });
  for (size_t key = 0; node != graph.nodes.end() && key < kKeyCount; ++key) {
    const Attribute* attribute = node->Find(kNames[key]);
    mode.off_[key] = attribute != nullptr && std::get<int64_t>(attribute->value) == 0;
  }
  return mode;
}

void FloatMode::SetAttributes(Node& node) const {
  node.attributes.clear();
  for (size_t key = 0; key < kKeyCount; ++key) {
    if (off_[key]) node.Set(kNames[key], int64_t{0});
  }
}

std::string FloatMode::Spelled() const {
  std::string text = "  mode:\n";
  for (size_t key = 0; key < kKeyCount; ++key) {
    if (off_[key]) absl::StrAppend(&text, "    ", kNames[key], ": false\n");
  }
  return text;
}

}  // namespace rwfuzz::mir
