#include "dialects/tosa/dialect.h"

#include "dialects/text/notes.h"
#include "dialects/text/scanner.h"
#include "dialects/tosa/operators/rows.h"
#include "dialects/tosa/reader.h"
#include "dialects/tosa/syntax.h"
#include "dialects/tosa/versions.h"
#include "dialects/tosa/writer.h"
#include "graph/opaque.h"

namespace rwfuzz {

// Generated from motifs/.
absl::Span<const EmbeddedFile> TosaMotifFiles();

namespace tosa {
namespace {

class Tosa final : public Dialect {
 public:
  Tosa() : Dialect(AllRows(), {.types = kTypes, .symbolic_sizes = true}) {}

  absl::string_view name() const override { return "tosa"; }
  absl::string_view extension() const override { return ".mlir"; }
  VersionRange versions() const override { return {kMlir22, kMlir22}; }
  absl::StatusOr<int> VersionNamed(absl::string_view text) const override {
    if (text == "19" || text == "22") return text == "19" ? kMlir19 : kMlir22;
    return Invalid("unknown version '", text, "'; the versions are 19 and 22");
  }
  absl::string_view trivial_program() const override {
    return R"(func.func @f(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = "tosa.const"() <{values = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %y = tosa.add %x, %c : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %y : tensor<2xf32>
})";
  }
  absl::Span<const EmbeddedFile> motifs() const override { return TosaMotifFiles(); }

  std::vector<std::string> Split(absl::string_view file) const override {
    return SplitFunctions(WithLineFeeds(file));
  }

  absl::StatusOr<Graph> Read(absl::string_view program, const ReadOptions& options) const override {
    return ReadFunction(program, options);
  }

  std::string Write(const Graph& graph, StoredInputs stored) const override {
    return WriteProgram(graph, stored);
  }

  absl::Status Check(const Graph& graph) const override {
    RWFUZZ_RETURN_IF_ERROR(CheckVersion(graph));
    // Opaque text names its operands and their types, and an edit may have changed those.
    return IsPortable(graph) ? absl::OkStatus()
                             : Read(Write(graph, StoredInputs::kOnlyFixed), {}).status();
  }

  absl::Status Legalize(Graph& graph, Random& random) const override {
    SettleOpenAxes(graph, random);
    return Check(graph);
  }

  void Convert(Graph& graph, int version) const override { ConvertVersion(graph, version); }

  const Operator& DraftNoOp(Draft& draft) const override {
    const Type type = TakeTensor(draft);
    switch (draft.random().Index(type.dtype == DType::kBool ? 3 : 4)) {
      case 0:
        return *FindOperator(kIdentity);
      case 1:
        draft.Set(kShapeAttribute, type.shape);
        return *FindOperator("tosa.reshape");
      case 2:
        draft.Set(kResultType.name, type.dtype);
        return *FindOperator("tosa.cast");
      default:
        draft.TakeConstant(
            Tensor({type.dtype, draft.Percent(50) ? type.shape : Shape(type.rank(), 1)}));
        return *FindOperator("tosa.add");
    }
  }

 private:
  std::string AnnotatedSource(const Graph& graph) const override {
    return Notes::Annotate(graph, "//");
  }
};

}  // namespace
}  // namespace tosa

const Dialect& TosaDialect() {
  static const auto* const kDialect = new tosa::Tosa;
  return *kDialect;
}

}  // namespace rwfuzz
