#include "dialects/tosa/reader.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/hash.h"
#include "dialects/text/scanner.h"
#include "dialects/tosa/body.h"
#include "dialects/tosa/operators/rows.h"
#include "dialects/tosa/spelling.h"
#include "dialects/tosa/surroundings.h"
#include "dialects/tosa/versions.h"
#include "dialects/tosa/writer.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::tosa {
namespace {

using View = absl::string_view;

// A constant that nothing reads is never written, so it must not decide.
int VersionSpelled(const FunctionText& function) {
  absl::flat_hash_set<View> read;
  for (const OperationText& operation : function.operations)
    read.insert(operation.operands.begin(), operation.operands.end());
  const auto is_old = [&](const OperationText& operation) {
    const bool idle = absl::StartsWith(operation.name, "tosa.const") &&
                      operation.results.size() == 1 && !read.contains(operation.results[0]);
    return !idle && IsSpelledAs19(operation);
  };
  return std::ranges::any_of(function.operations, is_old) ? kMlir19 : kMlir22;
}

// A callee, an alias or a resource lies outside the operation that names it.
void AddSurroundingsToMeanings(const FileText& file, Graph& graph) {
  uint64_t surroundings = 0;
  for (const absl::Span<const View> parts :
       {absl::MakeConstSpan(file.aliases), absl::MakeConstSpan(file.others),
        absl::MakeConstSpan(file.functions).subspan(1)}) {
    for (const View part : parts) surroundings += StableHash(absl::StripAsciiWhitespace(part));
  }
  for (Node& node : graph.nodes) {
    if (node.op != nullptr || (node.native->find_first_of("@#!") == std::string::npos &&
                               !absl::StrContains(*node.native, "dense_resource")))
      continue;
    Opaque opaque = *node.opaque;
    opaque.meaning += surroundings;
    node.opaque = std::make_shared<Opaque>(std::move(opaque));
  }
}

std::shared_ptr<const Surroundings> SurroundingsOf(const FileText& file, View name) {
  std::vector<View> rest = file.others;
  rest.insert(rest.end(), file.functions.begin() + 1, file.functions.end());
  auto surroundings = std::make_shared<FunctionSurroundings>();
  surroundings->aliases = absl::StrJoin(file.aliases, "\n");
  surroundings->name = std::string(name);
  surroundings->rest = absl::StrJoin(rest, "\n");
  return surroundings;
}

// Whether a compiler of the graph's version takes a text that is spelled for the other.
bool IsSpelledAlikeIn(int version, const Graph& graph) {
  Graph other = graph;
  ConvertVersion(other, version);
  return Verify(other).ok() && WriteFunction(other, "f") == WriteFunction(graph, "f");
}

}  // namespace

absl::StatusOr<Graph> ReadFunction(View program, const ReadOptions& options) {
  if (absl::StartsWith(program, "ML\xefR"))
    return Invalid("it is MLIR bytecode, which mlir-opt can print as text");
  if (absl::StrContains(program, '\0')) return Invalid("it is no MLIR text");
  RWFUZZ_ASSIGN_OR_RETURN(const FileText file, CutFile(program));
  RWFUZZ_RETURN_IF_ERROR(CheckBrackets(program));
  RWFUZZ_ASSIGN_OR_RETURN(const FunctionText function,
                          ParseFunction(program, file.functions.front()));
  RWFUZZ_ASSIGN_OR_RETURN(const Notes notes, Notes::Read(program, "//"));
  RWFUZZ_ASSIGN_OR_RETURN(Graph graph, ReadBody(function, notes, options.original));
  for (Node& node : graph.nodes) node.Erase(kDeclaredAttribute);
  AddSurroundingsToMeanings(file, graph);
  if (std::ranges::count(graph.nodes, nullptr, &Node::op) > 0)
    graph.surroundings = SurroundingsOf(file, function.name);
  if (options.original != nullptr) {
    graph.version = options.original->version;
    NameByPosition(*options.original, graph);
    return graph;
  }
  const int spelled = VersionSpelled(function);
  ConvertVersion(graph, options.version.value_or(spelled));
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  if (options.keeps_source && (graph.version == spelled || IsSpelledAlikeIn(spelled, graph)))
    graph.source = SourceText(program, options);
  if (graph.version == kMlir22 && !CheckVersion(graph).ok()) graph.version = kUnchecked;
  return graph;
}

}  // namespace rwfuzz::tosa
