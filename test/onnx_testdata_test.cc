// ONNX's own conformance cases, from Debian's libonnx-testdata.
#include <gmock/gmock.h>

#include "dialects/onnx/tensor_proto.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

std::vector<Path> AllModels() {
  std::vector<Path> models = Must(ListFiles("/usr/share/libonnx-testdata/data"));
  std::erase_if(models, [](const Path& file) { return file.filename() != "model.onnx"; });
  return models;
}

// The order of value_info means nothing.
onnx::ModelProto Canonical(const std::string& bytes) {
  onnx::ModelProto model;
  EXPECT_TRUE(model.ParseFromString(bytes));
  auto& infos = *model.mutable_graph()->mutable_value_info();
  std::sort(infos.begin(), infos.end(),
            [](const auto& a, const auto& b) { return a.name() < b.name(); });
  return model;
}

TEST(OnnxTestData, EveryModelSurvivesARoundTrip) {
  const std::vector<Path> models = AllModels();
  ASSERT_GT(models.size(), 1000);
  for (const Path& file : models) {
    const std::string bytes = Must(ReadFile(file));
    const absl::StatusOr<Graph> graph = OnnxDialect().Read(bytes, {});
    EXPECT_EQ(graph.status(), absl::OkStatus()) << file;
    if (!graph.ok()) continue;
    EXPECT_TRUE(Canonical(Bytes(*graph)).SerializeAsString() ==
                Canonical(bytes).SerializeAsString())
        << file;
  }
}

// This release of the data stores bf16 as u16.
SharedTensor StoredTensor(const Path& file, DType dtype) {
  onnx::TensorProto proto;
  EXPECT_TRUE(proto.ParseFromString(Must(ReadFile(file))));
  if (dtype == DType::kBF16) proto.set_data_type(onnx::TensorProto::BFLOAT16);
  return Must(onnx_dialect::DecodeTensor(proto)).tensor;
}

// The tolerances are those of ONNX's own test runner.
testing::AssertionResult Matches(const Tensor& actual, const Tensor& expected) {
  if (actual.type() != expected.type())
    return testing::AssertionFailure() << ToString(actual.type());
  for (int64_t i = 0; i < actual.size(); ++i) {
    const bool close = IsFloat(actual.dtype()) && std::abs(actual.Number(i) - expected.Number(i)) <=
                                                      1e-7 + 1e-3 * std::abs(expected.Number(i));
    if (!actual[i].unknown() && (close || SameValue(actual.dtype(), actual[i], expected[i])))
      continue;
    return testing::AssertionFailure()
           << "element " << i << " is " << actual.Number(i) << ", not " << expected.Number(i);
  }
  return testing::AssertionSuccess();
}

// Whether rows describe all its operators, and its tensors are of numbers.
bool IsCovered(const Graph& graph) {
  return std::ranges::all_of(graph.nodes, [](const Node& node) { return node.op != nullptr; }) &&
         std::ranges::all_of(graph.values, [](const Value& value) {
           return value.source == Source::kResult || value.type.known();
         });
}

TEST(OnnxTestData, TheInterpreterGivesTheExpectedOutputs) {
  int compared = 0;
  for (const Path& file : AllModels()) {
    // The data truncates to bf16, where the specification rounds.
    if (file.string().find("FLOAT_to_BFLOAT16") != std::string::npos) continue;
    const Path data = file.parent_path() / "test_data_set_0";
    Graph graph = LoadOne(OnnxDialect(), file);
    if (!IsCovered(graph)) continue;
    NamedTensors inputs = DrawInputs(graph, 0);
    for (size_t i = 0; i < graph.inputs.size(); ++i) {
      const Value& input = graph[graph.inputs[i]];
      if (input.type.dtype == DType::kBF16)
        inputs[input.name] = StoredTensor(data / absl::StrCat("input_", i, ".pb"), DType::kBF16);
    }
    const Execution execution = Interpret(graph, inputs);
    if (execution.values[graph.outputs[0]].random) continue;
    for (size_t i = 0; i < graph.outputs.size(); ++i) {
      const SharedTensor& actual = execution.values[graph.outputs[i]].tensor;
      EXPECT_NE(actual, nullptr) << file;
      if (!actual) continue;
      EXPECT_TRUE(Matches(*actual,
                          *StoredTensor(data / absl::StrCat("output_", i, ".pb"), actual->dtype())))
          << file;
    }
    ++compared;
  }
  std::cout << compared << " cases compared\n";
  EXPECT_GE(compared, 600);
}

}  // namespace
}  // namespace rwfuzz::test
