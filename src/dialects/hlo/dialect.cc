#include "dialects/hlo/dialect.h"

#include "absl/container/flat_hash_set.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/hlo/reader.h"
#include "dialects/hlo/writer.h"
#include "dialects/text/notes.h"
#include "dialects/text/scanner.h"

namespace rwfuzz {

// Generated from motifs/.
absl::Span<const EmbeddedFile> HloMotifFiles();

namespace hlo {
namespace {

Rows AllRows() {
  Rows all;
  for (const auto rows :
       {BatchNormRows, ContractionRows, ControlFlowRows, ConversionRows, ElementwiseRows,
        IndexingRows, LayoutRows, NormRows, ReductionRows, SlicingRows, SortingRows}) {
    for (Operator& row : rows()) all.push_back(std::move(row));
  }
  return all;
}

class Hlo final : public Dialect {
 public:
  Hlo() : Dialect(AllRows(), {.regions = true, .layouts = true}) {}

  absl::string_view name() const override { return "hlo"; }
  absl::string_view extension() const override { return ".hlo"; }
  bool IsTextProgram(const Path& file) const override {
    return file.native().ends_with(kEndOfDumpedSource);
  }
  VersionRange versions() const override { return {}; }
  absl::string_view trivial_program() const override {
    return "HloModule m\nENTRY e {\n  x = f32[2] parameter(0)\n  ROOT y = f32[2] abs(x)\n}\n";
  }
  absl::Span<const EmbeddedFile> motifs() const override { return HloMotifFiles(); }

  std::vector<std::string> Split(std::string file) const override { return {WithLineFeeds(file)}; }

  absl::StatusOr<Graph> Read(absl::string_view program, const ReadOptions& options) const override {
    return ReadModule(program, options);
  }

  std::string Write(const Graph& graph, StoredInputs stored) const override {
    return WriteModule(graph, stored);
  }

  // Two computations may use one name, and an edit may bring both values to the entry.
  absl::Status Check(const Graph& graph) const override {
    absl::flat_hash_set<absl::string_view> names;
    for (const auto* ids : {&graph.inputs, &graph.outputs}) {
      for (const ValueId id : *ids) {
        if (!names.insert(graph[id].name).second)
          return Invalid("'", graph[id].name, "' is defined twice");
      }
    }
    return absl::OkStatus();
  }

  const Operator& DraftNoOp(Draft& draft) const override {
    const Type type = draft.Take({});
    switch (draft.random().Index(type.dtype == DType::kBool ? 3 : 5)) {
      case 0:
        return *FindOperator("copy");
      case 1:
        draft.Set(kResultShape.name, type.shape);
        return *FindOperator("reshape");
      case 2:
        draft.Set(kResultType.name, type.dtype);
        return *FindOperator("convert");
      case 3:
        draft.TakeConstant(Tensor(type));
        return *FindOperator("add");
      default:
        draft.TakeConstant(Tensor(type, ElementOf(type.dtype, 1)));
        return *FindOperator("multiply");
    }
  }

 private:
  std::string AnnotatedSource(const Graph& graph) const override {
    return Notes::Annotate(graph, "//");
  }
};

}  // namespace
}  // namespace hlo

const Dialect& HloDialect() {
  static const auto* const kDialect = new hlo::Hlo;
  return *kDialect;
}

}  // namespace rwfuzz
