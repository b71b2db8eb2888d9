// ONNX's own conformance cases, from Debian's libonnx-testdata and from ONNX's Python package.
#include <gmock/gmock.h>

#include "dialects/onnx/tensor_proto.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

constexpr char kDebiansData[] = "/usr/share/libonnx-testdata/data";

std::vector<Path> AllModels(const Path& folder) {
  std::vector<Path> models = Must(ListFiles(folder));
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
  const std::vector<Path> models = AllModels(kDebiansData);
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
    if (close || SameValue(actual.dtype(), actual[i], expected[i])) continue;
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

struct Conformance {
  int cases = 0;
  // The outputs of which the interpreter leaves a part undecided.
  std::vector<Path> open;
};

Conformance ExpectTheStoredOutputs(const Path& folder) {
  Conformance result;
  for (const Path& file : AllModels(folder)) {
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
    if (execution.values[graph.outputs[0]].arbitrary) continue;
    for (size_t i = 0; i < graph.outputs.size(); ++i) {
      const SharedTensor& actual = execution.values[graph.outputs[i]].tensor;
      if (!actual || std::ranges::any_of(*actual, &Element::unknown)) {
        result.open.push_back(file);
        continue;
      }
      EXPECT_TRUE(Matches(*actual,
                          *StoredTensor(data / absl::StrCat("output_", i, ".pb"), actual->dtype())))
          << file;
    }
    ++result.cases;
  }
  std::cout << result.cases << " cases compared\n";
  return result;
}

TEST(OnnxTestData, TheInterpreterGivesTheExpectedOutputs) {
  const Conformance result = ExpectTheStoredOutputs(kDebiansData);
  EXPECT_GE(result.cases, 600);
  EXPECT_THAT(result.open, testing::IsEmpty());
}

TEST(OnnxTestData, TheInterpreterGivesTheExpectedOutputsOfTheLatestOpsets) {
  SKIP_UNLESS(IsFile(OnnxPython()), "ONNX");
  const Path package =
      Execute({OnnxPython(), "-c", "import onnx; print(onnx.__path__[0], end='')"}).out;
  const Conformance result = ExpectTheStoredOutputs(package / "backend/test/data");
  EXPECT_GE(result.cases, 1000);
  // Such as blocked quantization, and what earlier releases of the specification left open.
  EXPECT_THAT(result.open, testing::SizeIs(testing::Le(10)));
}

}  // namespace
}  // namespace rwfuzz::test
