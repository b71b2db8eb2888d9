#include "dialects/hlo/reader.h"

#include "dialects/hlo/dialect.h"
#include "dialects/hlo/instruction_reader.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/text/notes.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::hlo {
namespace {

// An output is a node's result, and is listed once.
void AddOutputs(absl::Span<const ValueId> leaves, Reading& reading) {
  Graph& graph = reading.graph;
  absl::flat_hash_set<ValueId> listed;
  for (const ValueId id : leaves) {
    if (graph[id].source == Source::kResult && listed.insert(id).second) {
      graph.outputs.push_back(id);
      continue;
    }
    graph.outputs.push_back(graph.AddResult());
    Node copy = {.operands = {{id}}, .results = {graph.outputs.back()}};
    if (graph[id].type.known()) {
      copy.op = &Row("copy");
      graph.nodes.push_back(std::move(copy));
    } else {
      reading.opaque.Add(std::move(copy), "copy", "", *graph[id].declaration);
    }
  }
}

absl::Status ReadEntry(const ModuleText& module, Graph& graph) {
  for (const InstructionText& instruction : module.entry.instructions)
    graph.Reserve(instruction.name);
  Reading reading = {module, graph};
  InstructionReader reader(reading, module.entry, std::nullopt);
  RWFUZZ_ASSIGN_OR_RETURN(const Tree root, reader.Run());
  const Tree::Leaves leaves = LeavesOf({root});
  AddOutputs(leaves.empty() ? Tree::Leaves{reader.AsOneValue(root)} : leaves, reading);
  for (Value& value : graph.values) {
    if (value.name.empty() && !value.type.region) value.name = graph.FreshName();
  }
  if (std::ranges::count(graph.nodes, nullptr, &Node::op) > 0)
    graph.surroundings = std::make_shared<Surroundings>(reading.opaque.CalledText());
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Graph> ReadModule(absl::string_view program, const ReadOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const ModuleText module, ParseModule(program));
  RWFUZZ_ASSIGN_OR_RETURN(const Notes notes, Notes::Read(program, "//"));
  Graph graph = {.traits = &HloDialect().traits(),
                 .seed = notes.seed(),
                 .source = SourceText(program, options)};
  size_t instructions = module.entry.instructions.size();
  for (const ComputationText& computation : module.others) {
    instructions += computation.instructions.size();
    for (const InstructionText& instruction : computation.instructions)
      graph.Reserve(instruction.name);
  }
  graph.values.reserve(instructions);
  graph.nodes.reserve(instructions);
  RWFUZZ_RETURN_IF_ERROR(ReadEntry(module, graph));
  for (const ValueId id : graph.inputs)
    RWFUZZ_RETURN_IF_ERROR(notes.Fill(graph[id].name, graph[id]));
  if (options.original != nullptr) NameByPosition(*options.original, graph);
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  return graph;
}

}  // namespace rwfuzz::hlo
