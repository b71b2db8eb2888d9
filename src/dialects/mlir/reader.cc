#include "dialects/mlir/reader.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/hash.h"
#include "dialects/mlir/reading/body.h"
#include "dialects/mlir/surroundings.h"
#include "dialects/mlir/tosa/rows.h"
#include "dialects/mlir/tosa/spelling.h"
#include "dialects/mlir/tosa/versions.h"
#include "dialects/mlir/writer.h"
#include "dialects/text/scanner.h"
#include "graph/structure.h"
#include "graph/verifier.h"

namespace rwfuzz::mlir {
namespace {

// A constant that nothing reads is never written, so it must not decide.
int VersionSpelled(const FunctionText& function) {
  absl::flat_hash_set<View> read;
  ForEachOperation(function.body, [&](const OperationText& operation) {
    read.insert(operation.operands.begin(), operation.operands.end());
  });
  bool is_old = false;
  ForEachOperation(function.body, [&](const OperationText& operation) {
    const bool idle = absl::StartsWith(operation.name, "tosa.const") &&
                      operation.results.size() == 1 && !read.contains(operation.results[0]);
    is_old = is_old || (!idle && IsSpelledAs19(operation));
  });
  return is_old ? kMlir19 : kMlir22;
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

std::shared_ptr<const Surroundings> SurroundingsOf(const FileText& file,
                                                   const FunctionText& function, bool is_writable) {
  std::vector<View> rest = file.others;
  rest.insert(rest.end(), file.functions.begin() + 1, file.functions.end());
  auto surroundings = std::make_shared<FunctionSurroundings>();
  surroundings->aliases = absl::StrJoin(file.aliases, "\n");
  surroundings->name = std::string(function.name);
  if (!is_writable) surroundings->verbatim = absl::StrCat(function.text, "\n");
  surroundings->rest = absl::StrJoin(rest, "\n");
  return surroundings;
}

// A lowering may leave a function of another dialect, which is one opaque node.
absl::StatusOr<FileText> CutRewritten(View program) {
  RWFUZZ_ASSIGN_OR_RETURN(FileText file, CutModule(program));
  const auto function = std::ranges::find_if(file.others, [](View part) {
    return absl::EndsWith(part.substr(0, part.find(' ')), ".func") && absl::EndsWith(part, "}");
  });
  if (!file.functions.empty() || function == file.others.end()) return CutFile(program);
  file.functions = {*function};
  file.others.erase(function);
  return file;
}

absl::StatusOr<Graph> ReadFirst(const BodySource& source, const FileText& file,
                                FunctionText& function) {
  function.text = file.functions.front();
  absl::StatusOr<Graph> graph = Undetermined();
  if (absl::StartsWith(absl::StripPrefix(function.text, "\""), "func.")) {
    RWFUZZ_ASSIGN_OR_RETURN(function, ParseFunction(source.file, function.text));
    graph = ReadBody(source, function);
  }
  const bool is_followed = !absl::IsUnimplemented(graph.status());
  if (!is_followed) graph = ReadAsOneNode(source, function);
  if (!graph.ok()) return graph;
  for (Node& node : graph->nodes) node.Erase(kDeclaredAttribute);
  AddSurroundingsToMeanings(file, *graph);
  const bool is_writable = is_followed && HasTypesToWrite(*graph);
  if (!is_writable || std::ranges::count(graph->nodes, nullptr, &Node::op) > 0)
    graph->surroundings = SurroundingsOf(file, function, is_writable);
  return graph;
}

// Whether a compiler of the graph's version takes a text that is spelled for the other.
bool IsSpelledAlikeIn(int version, const Graph& graph) {
  Graph other = graph;
  ConvertVersion(other, version);
  return Verify(other).ok() && WriteProgram(other, StoredInputs::kOnlyFixed) ==
                                   WriteProgram(graph, StoredInputs::kOnlyFixed);
}

}  // namespace

absl::StatusOr<Graph> ReadFunction(const Dialect& dialect, View program,
                                   const ReadOptions& options) {
  if (absl::StartsWith(program, "ML\xefR"))
    return Invalid("it is MLIR bytecode, which mlir-opt can print as text");
  if (absl::StrContains(program, '\0')) return Invalid("it is no MLIR text");
  RWFUZZ_ASSIGN_OR_RETURN(const FileText file,
                          options.original != nullptr ? CutRewritten(program) : CutFile(program));
  RWFUZZ_RETURN_IF_ERROR(CheckBrackets(program));
  RWFUZZ_ASSIGN_OR_RETURN(const Notes notes, Notes::Read(program, "//"));
  const Symbols symbols(file);
  FunctionText function;
  RWFUZZ_ASSIGN_OR_RETURN(
      Graph graph, ReadFirst({dialect, program, symbols, notes, options.original}, file, function));
  if (options.original != nullptr) {
    graph.version = options.original->version;
    NameByPosition(*options.original, graph);
    return graph;
  }
  const int spelled = VersionSpelled(function);
  ConvertVersion(graph, options.version.value_or(spelled));
  RWFUZZ_RETURN_IF_ERROR(Verify(graph));
  if (options.source && (graph.version == spelled || IsSpelledAlikeIn(spelled, graph)))
    graph.source = SourceText(program, options);
  if (graph.version == kMlir22 && !CheckVersion(graph).ok()) graph.version = kUnchecked;
  return graph;
}

}  // namespace rwfuzz::mlir
