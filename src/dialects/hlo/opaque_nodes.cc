#include "dialects/hlo/opaque_nodes.h"

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "base/hash.h"

namespace rwfuzz::hlo {

// A computation comes after those that it calls.
OpaqueNodes::OpaqueNodes(const ModuleText& module, Graph& graph)
    : module_(module), graph_(graph), called_(module.others.size()) {
  for (const ComputationText& computation : module.others) {
    Summary summary;
    for (const InstructionText& instruction : computation.instructions) {
      summary.hash =
          StableHash(summary.hash, instruction.name, instruction.shape, instruction.opcode,
                     instruction.arguments, instruction.is_root ? 1 : 0);
      Note(instruction.opcode, "", summary);
      for (const auto& [key, value] : instruction.attributes)
        Note("", absl::StrCat(key, "=", value), summary);
    }
    places_.emplace(computation.name, summaries_.size());
    summaries_.push_back(std::move(summary));
  }
}

const ComputationText* OpaqueNodes::Find(absl::string_view name) const {
  const auto found = places_.find(name);
  return found != places_.end() ? &module_.others[found->second] : nullptr;
}

void OpaqueNodes::Note(absl::string_view opcode, absl::string_view text, Summary& summary) const {
  summary.hash = StableHash(summary.hash, text);
  summary.random |= absl::StartsWith(opcode, "rng") || absl::StrContains(text, "...");
  summary.has_effect |= absl::EndsWith(opcode, "feed") || absl::StartsWith(opcode, "send") ||
                        absl::StartsWith(opcode, "recv") ||
                        absl::StrContains(text, "has_side_effect=true");
  for (const absl::string_view word :
       absl::StrSplit(text, absl::ByAnyChar("%=,{}() \t\r\n"), absl::SkipEmpty())) {
    const auto found = places_.find(word);
    if (found == places_.end()) continue;
    const Summary& callee = summaries_[found->second];
    summary.hash = StableHash(summary.hash, callee.hash);
    summary.random |= callee.random;
    summary.has_effect |= callee.has_effect;
    summary.callees.push_back(found->second);
  }
}

void OpaqueNodes::Add(Node node, absl::string_view opcode, absl::string_view text,
                      absl::string_view shape) {
  Summary summary = {StableHash(shape)};
  Note(opcode, text, summary);
  for (const size_t callee : summary.callees) called_[callee] = true;
  node.opaque = std::make_shared<Opaque>(Opaque{std::string(opcode), summary.hash, summary.random,
                                                !summary.callees.empty(), summary.has_effect});
  node.native = std::make_shared<std::string>(text);
  graph_[node.results[0]].opaque = true;
  graph_[node.results[0]].declaration = std::make_shared<std::string>(shape);
  graph_.nodes.push_back(std::move(node));
}

std::string OpaqueNodes::CalledText() {
  for (size_t place = called_.size(); place-- > 0;) {
    for (const size_t callee : summaries_[place].callees)
      called_[callee] = called_[callee] || called_[place];
  }
  std::string text;
  for (size_t place = 0; place < called_.size(); ++place) {
    if (called_[place]) absl::StrAppend(&text, module_.others[place].text, "\n");
  }
  return text;
}

}  // namespace rwfuzz::hlo
