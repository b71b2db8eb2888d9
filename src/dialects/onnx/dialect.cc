#include "dialects/onnx/dialect.h"

#include "absl/algorithm/container.h"
#include "absl/strings/match.h"
#include "dialects/onnx/arena.h"
#include "dialects/onnx/checker_limits.h"
#include "dialects/onnx/dither.h"
#include "dialects/onnx/exporting.h"
#include "dialects/onnx/metadata.h"
#include "dialects/onnx/operators/rows.h"
#include "dialects/onnx/parser.h"
#include "dialects/onnx/printer.h"
#include "dialects/onnx/reader.h"
#include "dialects/onnx/respelling.h"
#include "dialects/onnx/scopes.h"
#include "dialects/onnx/tensor_proto.h"
#include "dialects/onnx/value_proto.h"
#include "dialects/onnx/writer.h"

namespace rwfuzz {

// Generated from motifs/.
absl::Span<const EmbeddedFile> OnnxMotifFiles();

namespace onnx_dialect {
namespace {

constexpr absl::string_view kTextExtensions[] = {".onnxtxt",  ".onnxtext", ".textproto", ".txtpb",
                                                 ".prototxt", ".pbtxt",    ".onnxjson"};

// ONNX's own test layout.
Path InputFile(const Path& folder, int position) {
  return folder / "test_data_set_0" / absl::StrCat("input_", position, ".pb");
}

class Onnx final : public Dialect {
 public:
  Onnx()
      : Dialect(AllRows(), {.types = kEveryType,
                            .literal_encodings = kEncodingCount,
                            .symbolic_sizes = true,
                            .overridable_constants = true,
                            .regions = true,
                            .named_values = true,
                            .spellings = true}) {}

  absl::string_view name() const override { return "onnx"; }
  absl::string_view extension() const override { return ".onnx"; }
  absl::string_view text_extension() const override { return ".onnxtxt"; }
  // The extensions are those that onnx.load knows. Most JSON files are no models.
  bool IsTextProgram(const Path& file) const override {
    const std::string own = file.extension();
    if (own == ".json") {
      const std::string json = ReadFile(file).value_or("");
      return absl::StrContains(json, R"("ir_version")") ||
             absl::StrContains(json, R"("irVersion")");
    }
    return absl::c_linear_search(kTextExtensions, own);
  }
  VersionRange versions() const override { return {7, 27}; }
  VersionRange usual_versions() const override { return {13, 21}; }
  absl::string_view trivial_program() const override {
    return R"(<ir_version: 8, opset_import: ["" : 17]> g (float[2] x) => (float[2] y) { y = Abs(x) })";
  }
  absl::Span<const EmbeddedFile> motifs() const override { return OnnxMotifFiles(); }

  absl::StatusOr<Graph> Read(absl::string_view program, const ReadOptions& options) const override {
    return ReadModel(program, options);
  }

  std::string Write(const Graph& graph, StoredInputs stored) const override {
    google::protobuf::Arena arena(ModelArena());
    onnx::ModelProto& model = *onnx::ModelProto::default_instance().New(&arena);
    WriteModel(graph, stored, model);
    return model.SerializeAsString();
  }

  std::string Print(const Graph& graph) const override {
    onnx::ModelProto model;
    WriteModel(graph, StoredInputs::kOnlyFixed, model);
    return PrintModel(model);
  }

  std::string PrintUnchecked(absl::string_view program) const override {
    onnx::ModelProto model;
    const absl::Status parsed = ParseModel(program, model);
    return parsed.ok() ? PrintModel(model) : absl::StrCat(parsed.message(), "\n");
  }

  // A file that holds no tensor gets a null entry: it is an error only where the input is one.
  absl::StatusOr<NamedTensors> ReadInputs(const Path& folder) const override {
    NamedTensors inputs;
    for (int position = 0; IsFile(InputFile(folder, position)); ++position) {
      RWFUZZ_ASSIGN_OR_RETURN(const std::string bytes, ReadFile(InputFile(folder, position)));
      std::string name;
      const SharedTensor value = DecodeValue(bytes, &name);
      inputs[name.empty() ? PositionalKey(position) : name] = value;
    }
    return inputs;
  }

  absl::Status WriteInputs(const Graph& graph, const Path& folder) const override {
    int position = 0;
    for (const ValueId id : graph.inputs) {
      if (graph[id].source != Source::kInput || !graph[id].data.tensor) continue;
      const std::string bytes = EncodeValue(graph[id].data.tensor, graph[id].type, graph[id].name);
      RWFUZZ_RETURN_IF_ERROR(WriteFile(InputFile(folder, position++), bytes));
    }
    return absl::OkStatus();
  }

  absl::Status Check(const Graph& graph) const override { return CheckScopes(graph); }
  absl::Status Legalize(Graph& graph, Random& /*random*/) const override {
    CountAxesFromFront(graph);
    RWFUZZ_RETURN_IF_ERROR(FitToChecker(graph));
    return Check(graph);
  }
  bool Respell(Graph& graph, Random& random) const override {
    return WriteAsExportersDo(graph, random);
  }
  void Convert(Graph& graph, int version) const override { ConvertOpset(graph, version); }
  const Operator& DraftNoOp(Draft& draft) const override { return DraftOnnxNoOp(draft); }

  std::optional<Node> ConstantNode(const Literal& literal) const override {
    Node node = {.op = FindOperator("Constant")};
    node.Set("value", literal);
    return node;
  }

  std::vector<std::string> WithStepsOff(absl::string_view program) const override {
    return WithDitheredQuantization(program);
  }

  std::string UnknownTypeName(const Value& value) const override {
    onnx::ValueInfoProto info;
    if (!value.declaration || !info.ParseFromString(*value.declaration)) return "";
    const onnx::TypeProto& type = info.type();
    if (type.has_sequence_type() || type.has_optional_type())
      return DecodeType(type).value_or(DeclaredType()).type.described() ? "" : "nested containers";
    if (type.has_map_type()) return "map";
    if (!type.has_tensor_type()) return "";
    const int code = type.tensor_type().elem_type();
    if (DTypeFromCode(code) != DType::kUnknown) return "";
    return absl::StrCat("element type ", code);
  }

  absl::string_view where_inputs_go() const override { return "in test_data_set_0 beside it"; }

 private:
  std::string AnnotatedSource(const Graph& graph) const override {
    onnx::ModelProto model;
    model.ParseFromString(*graph.source);
    TakeMetadata(model).IgnoreError();
    AddMetadata(graph, StoredInputs::kAll, model);
    return model.SerializeAsString();
  }
};

}  // namespace
}  // namespace onnx_dialect

const Dialect& OnnxDialect() {
  static const auto* const kDialect = new onnx_dialect::Onnx;
  return *kDialect;
}

}  // namespace rwfuzz
