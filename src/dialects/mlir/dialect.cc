#include "dialects/mlir/dialect.h"

#include "dialects/mlir/buffers.h"
#include "dialects/mlir/files.h"
#include "dialects/mlir/formats.h"
#include "dialects/mlir/operators/tensors.h"
#include "dialects/mlir/reader.h"
#include "dialects/mlir/surroundings.h"
#include "dialects/mlir/tosa/rows.h"
#include "dialects/mlir/tosa/versions.h"
#include "dialects/mlir/writer.h"
#include "dialects/text/notes.h"
#include "graph/fingerprint.h"
#include "graph/opaque.h"

namespace rwfuzz {

// Generated from motifs/tosa/, and from motifs/.
absl::Span<const EmbeddedFile> TosaMotifFiles();
absl::Span<const EmbeddedFile> MlirMotifFiles();

namespace mlir {
namespace {

Rows RowsOf(std::initializer_list<Rows (*)()> topics) {
  Rows rows;
  for (const auto topic : topics) std::ranges::move(topic(), std::back_inserter(rows));
  return rows;
}

// One that changes no text would only make a graph differ from what is read back.
void DropIdleModifiers(Graph& graph) {
  for (Node& node : graph.nodes) {
    for (size_t i = 0; i < node.operands.size(); ++i) {
      Operand& operand = node.operands[i];
      if (operand.modifier == 0) continue;
      const Format* format = SyntaxOf(node.op->name);
      if (format == nullptr || i < format->FirstListed().value_or(SIZE_MAX) ||
          graph[operand.value].source != Source::kConstant)
        operand.modifier = 0;
    }
  }
}

// What the two dialects share.
class MlirText : public Dialect {
 public:
  using Dialect::Dialect;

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

  std::vector<std::string> Split(std::string file) const override {
    return SplitFunctions(WithLineFeeds(file), FindOperator(kCall) != nullptr);
  }

  absl::StatusOr<Graph> Read(absl::string_view program, const ReadOptions& options) const override {
    return ReadFunction(*this, program, options);
  }

  std::string Write(const Graph& graph, StoredInputs stored) const override {
    return WriteProgram(graph, stored);
  }

  absl::Status Check(const Graph& graph) const override {
    if (HasBuffers(graph)) {
      Graph threaded = graph;
      RWFUZZ_ASSIGN_OR_RETURN(const bool changed, ThreadBuffers(threaded));
      if (changed) return Invalid("a node reads what a memref no longer holds");
    }
    return CheckAllButBuffers(graph);
  }

  absl::Status Legalize(Graph& graph, Random& random) const override {
    SettleOpenAxes(graph, random);
    DropIdleModifiers(graph);
    RWFUZZ_RETURN_IF_ERROR(ThreadBuffers(graph).status());
    return CheckAllButBuffers(graph);
  }

  void Convert(Graph& graph, int version) const override { ConvertVersion(graph, version); }

 protected:
  const Operator& DraftTosaNoOp(Draft& draft, const Type& type) const {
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
  absl::Status CheckAllButBuffers(const Graph& graph) const {
    RWFUZZ_RETURN_IF_ERROR(CheckVersion(graph));
    RWFUZZ_RETURN_IF_ERROR(CheckConstantPlaces(graph));
    if (IsPortable(graph) && !graph.surroundings) return absl::OkStatus();
    const auto* around = static_cast<const FunctionSurroundings*>(graph.surroundings.get());
    const bool is_verbatim = around != nullptr && !around->verbatim.empty();
    if (!is_verbatim && !HasTypesToWrite(graph))
      return Invalid("only a run gives some of its types");
    // Opaque text names its operands and their types, and an edit may have changed those.
    RWFUZZ_ASSIGN_OR_RETURN(
        const Graph read, Read(Write(graph, StoredInputs::kOnlyFixed), {.version = graph.version}));
    return is_verbatim && Fingerprint(read) != Fingerprint(graph) ? Invalid("it cannot be edited")
                                                                  : absl::OkStatus();
  }

  std::string AnnotatedSource(const Graph& graph) const override {
    return Notes::Annotate(graph, "//");
  }
};

class Tosa final : public MlirText {
 public:
  Tosa()
      : MlirText(RowsOf({TosaRows, TosaControlRows}),
                 {.types = kTypes, .symbolic_sizes = true, .regions = true, .paraphrases = true}) {}

  absl::string_view name() const override { return "tosa"; }
  absl::Span<const EmbeddedFile> motifs() const override { return TosaMotifFiles(); }
  const Operator& DraftNoOp(Draft& draft) const override {
    return DraftTosaNoOp(draft, TakeTensor(draft));
  }
};

class Mlir final : public MlirText {
 public:
  Mlir()
      : MlirText(RowsOf({TosaRows, TosaControlRows, IntegerRows, FloatRows, CastRows,
                         StructuredRows, TensorRows, MemoryRows}),
                 {.types = kElements,
                  .symbolic_sizes = true,
                  .regions = true,
                  .undefined_traps = true,
                  .scalars = true,
                  .ieee_floats = true,
                  .spellings = true,
                  .paraphrases = true}) {
    for (const auto files : {MlirMotifFiles(), TosaMotifFiles()})
      motifs_.insert(motifs_.end(), files.begin(), files.end());
  }

  absl::string_view name() const override { return "mlir"; }
  absl::Span<const EmbeddedFile> motifs() const override { return motifs_; }

  const Operator& DraftNoOp(Draft& draft) const override {
    const Type type = TakeTensor(draft);
    if (type.rank() > 0 && kTypes.contains(type.dtype) && draft.Percent(50))
      return DraftTosaNoOp(draft, type);
    const bool multiplies = IsFloat(type.dtype) || draft.Percent(40);
    draft.TakeConstant(Tensor(type, ElementOf(type.dtype, multiplies ? 1 : 0)));
    return *FindOperator(IsFloat(type.dtype) ? "arith.mulf"
                         : multiplies        ? "arith.muli"
                                             : "arith.addi");
  }

  // Moves an input into another kind of container, a number out of its list, or a region into
  // blocks.
  bool Respell(Graph& graph, Random& random) const override {
    if (!graph.inputs.empty() && random.Percent(30)) {
      Value& input = graph[random.PickFrom(graph.inputs)];
      const Form other = input.type.rank() == 0 ? kTensor : kVector;
      input.form = input.form == other ? kAnyForm : other;
      return input.type.known() && input.type.rank() <= 1;
    }
    if (graph.nodes.empty()) return false;
    Node& node = graph.nodes[random.Index(graph.nodes.size())];
    if (node.op != nullptr && node.op->FindAttribute(kInBlocks.name, graph.version) != nullptr) {
      node.Set(kInBlocks.name, int64_t{node.Find(kInBlocks.name) == nullptr ? 1 : 0});
      return true;
    }
    const Format* format = node.op != nullptr ? SyntaxOf(node.op->name) : nullptr;
    const size_t first = format != nullptr ? format->FirstListed().value_or(SIZE_MAX) : SIZE_MAX;
    if (first >= node.operands.size()) return false;
    node.operands[first + random.Index(node.operands.size() - first)].modifier ^= kAsValue;
    return true;
  }

 private:
  std::vector<EmbeddedFile> motifs_;
};

}  // namespace

const Dialect& DialectOf(const Graph& graph) {
  return graph.traits->scalars ? MlirDialect() : TosaDialect();
}

}  // namespace mlir

const Dialect& MlirDialect() {
  static const auto* const kDialect = new mlir::Mlir;
  return *kDialect;
}

const Dialect& TosaDialect() {
  static const auto* const kDialect = new mlir::Tosa;
  return *kDialect;
}

}  // namespace rwfuzz
