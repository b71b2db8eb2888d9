// ONNX's own conformance cases, from Debian's libonnx-testdata and from ONNX's Python package.
#include <gmock/gmock.h>

#include <set>

#include "absl/strings/match.h"
#include "dialects/onnx/tensor_proto.h"
#include "dialects/onnx/value_proto.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "oracle/rewrite_oracle.h"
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

void SortAttributes(onnx::GraphProto& graph) {
  for (onnx::NodeProto& node : *graph.mutable_node()) {
    auto& attributes = *node.mutable_attribute();
    std::sort(attributes.begin(), attributes.end(),
              [](const auto& a, const auto& b) { return a.name() < b.name(); });
    for (onnx::AttributeProto& attribute : attributes) {
      if (attribute.has_g()) SortAttributes(*attribute.mutable_g());
    }
  }
}

// The order of value_info and of attributes means nothing.
onnx::ModelProto Canonical(const std::string& bytes) {
  onnx::ModelProto model;
  EXPECT_TRUE(model.ParseFromString(bytes));
  auto& infos = *model.mutable_graph()->mutable_value_info();
  std::sort(infos.begin(), infos.end(),
            [](const auto& a, const auto& b) { return a.name() < b.name(); });
  SortAttributes(*model.mutable_graph());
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

// Debian's release of the data stores bf16 as u16.
SharedTensor StoredValue(const Path& file, const Type& type) {
  std::string bytes = Must(ReadFile(file));
  if (onnx::TensorProto proto; type.dtype == DType::kBF16 && proto.ParseFromString(bytes)) {
    proto.set_data_type(onnx::TensorProto::BFLOAT16);
    bytes = proto.SerializeAsString();
  }
  return onnx_dialect::AsDeclared(onnx_dialect::DecodeValue(bytes), type);
}

// The tolerances are those of ONNX's own test runner.
testing::AssertionResult Matches(const Tensor& actual, const Tensor& expected) {
  if (actual.items().size() != expected.items().size())
    return testing::AssertionFailure() << actual.items().size() << " items";
  for (size_t i = 0; i < actual.items().size(); ++i) {
    if (auto result = Matches(*actual.items()[i], *expected.items()[i]); !result) return result;
  }
  if (actual.type().container() && expected.type().container()) return testing::AssertionSuccess();
  if (actual.type() != expected.type())
    return testing::AssertionFailure() << ToString(actual.type());
  const double relative = actual.dtype() == DType::kBF16 ? 1.0 / 64 : 1e-3;
  for (int64_t i = 0; i < actual.size(); ++i) {
    const bool close =
        IsFloat(actual.dtype()) && std::abs(actual.Number(i) - expected.Number(i)) <=
                                       1e-7 + relative * std::abs(expected.Number(i)) +
                                           (actual[i].unknown() ? 0 : actual[i].error);
    if (close || SameValue(actual.dtype(), actual[i], expected[i])) continue;
    return testing::AssertionFailure()
           << "element " << i << " is " << actual.Number(i) << ", not " << expected.Number(i);
  }
  return testing::AssertionSuccess();
}

struct Conformance {
  int cases = 0;
  int in_full = 0;
  // For each other case, the first operator that leaves something undecided.
  std::set<std::string> open;
};

void Compare(const Path& file, Conformance& result) {
  const Path data = file.parent_path() / "test_data_set_0";
  const Graph graph = LoadOne(OnnxDialect(), file);
  NamedTensors inputs = DrawInputs(graph, 0);
  for (size_t i = 0; i < graph.inputs.size(); ++i) {
    const Value& input = graph[graph.inputs[i]];
    if (input.type.dtype == DType::kBF16)
      inputs[input.name] = StoredValue(data / absl::StrCat("input_", i, ".pb"), input.type);
  }
  const Execution execution = Interpret(graph, inputs);
  const auto is_decided = [&](ValueId id) {
    const Computed& value = execution.values[id];
    return value.tensor && !value.arbitrary && !value.tensor->has_unknown();
  };
  for (size_t i = 0; i < graph.outputs.size(); ++i) {
    const ValueId id = graph.outputs[i];
    if (!is_decided(id)) continue;
    const Tensor& computed = *execution.values[id].tensor;
    const SharedTensor stored =
        StoredValue(data / absl::StrCat("output_", i, ".pb"),
                    graph[id].type.described() ? graph[id].type : computed.type());
    ASSERT_NE(stored, nullptr) << file;
    // Where a sum cancels, the stored number is rounding noise, which only the bounds can admit.
    if (!Matches(computed, *stored) && computed.type().known())
      EXPECT_TRUE(Matches(*Interpret(graph, inputs, {.bounded = true}).values[id].tensor, *stored))
          << file << ", output " << i;
    else
      EXPECT_TRUE(Matches(computed, *stored)) << file << ", output " << i;
  }
  ++result.cases;
  if (std::ranges::all_of(graph.outputs, is_decided)) {
    ++result.in_full;
    return;
  }
  const auto cause = std::ranges::find_if(graph.nodes, [&](const Node& node) {
    return !node.opens_region() && !node.closes_region() &&
           std::ranges::any_of(node.results,
                               [&](ValueId id) { return id != kAbsent && !is_decided(id); });
  });
  const absl::string_view name = cause->op_name();
  result.open.emplace(name.substr(name.rfind('.') + 1));
}

Conformance ExpectTheStoredOutputs(const Path& folder) {
  Conformance result;
  for (const Path& file : AllModels(folder)) {
    // Debian's data truncates to bf16, where the specification rounds.
    if (folder != kDebiansData || !absl::StrContains(file.string(), "FLOAT_to_BFLOAT16"))
      Compare(file, result);
  }
  std::cout << result.in_full << " of " << result.cases << " cases compared in full\n";
  return result;
}

TEST(OnnxTestData, TheInterpreterGivesTheExpectedOutputs) {
  EXPECT_GE(ExpectTheStoredOutputs(kDebiansData).in_full, 950);
}

TEST(OnnxTestData, TheInterpreterGivesTheLatestOutputsOrTheManualNamesTheOperator) {
  SKIP_UNLESS(IsFile(OnnxPython()), "ONNX");
  const Conformance result = ExpectTheStoredOutputs(OnnxTestModels());
  EXPECT_GE(result.cases, 1900);
  EXPECT_GE(result.in_full, 0.9 * result.cases);
  const std::string manual = Must(ReadFile(SourceFolder() / "docs/dialects.md"));
  for (const std::string& name : result.open) EXPECT_TRUE(absl::StrContains(manual, name)) << name;
}

// Of the first output that ONNX can negate. A model that has none stays as it is.
std::string WithOneOutputNegated(const std::string& bytes, const Graph& graph) {
  onnx::ModelProto model;
  EXPECT_TRUE(model.ParseFromString(bytes));
  const TypeSet numbers = OnnxDialect().FindOperator("Neg", graph.version)->types.At(graph.version);
  const auto output = std::ranges::find_if(graph.outputs, [&](ValueId id) {
    return !graph[id].type.container() && (numbers | DType::kBool).contains(graph[id].type.dtype);
  });
  if (output == graph.outputs.end()) return bytes;
  const std::string& name = graph[*output].name;
  for (onnx::NodeProto& node : *model.mutable_graph()->mutable_node()) {
    std::ranges::replace(*node.mutable_input(), name, "before");
    std::ranges::replace(*node.mutable_output(), name, "before");
  }
  onnx::NodeProto& negation = *model.mutable_graph()->add_node();
  negation.set_op_type(graph[*output].type.dtype == DType::kBool ? "Not" : "Neg");
  negation.add_input("before");
  negation.add_output(name);
  return model.SerializeAsString();
}

TEST(OnnxTestData, NegatingAnOutputIsCaught) {
  SKIP_UNLESS(IsFile(OnnxPython()), "ONNX");
  int negated = 0;
  int caught = 0;
  const std::vector<Path> models = AllModels(OnnxTestModels());
  for (const Path& file : models) {
    const std::string bytes = Must(ReadFile(file));
    const Graph graph = LoadOne(OnnxDialect(), file);
    const RewriteRun run = {.output = WithOneOutputNegated(bytes, graph)};
    if (run.output == bytes) continue;
    ++negated;
    const Verdict verdict = JudgeRewrite(OnnxDialect(), graph, run, {}, kSetsOfEveryStyle).verdict;
    caught += verdict.is_finding() && verdict.kind == FaultKind::kWrongResult ? 1 : 0;
  }
  std::cout << caught << " caught of " << negated << " negated, among " << models.size()
            << " models\n";
  EXPECT_GE(negated, 1500);
  EXPECT_GE(caught, 0.9 * negated);
}

}  // namespace
}  // namespace rwfuzz::test
