// The target `runtime`.
#include <gmock/gmock.h>

#include "runners/compilers.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

constexpr char kRuntimes[] = R"(import numpy as np
from onnx import numpy_helper

KERNELS = {"Add": np.add, "Sub": np.subtract, "Neg": np.negative, "Relu": lambda x: np.maximum(x, 0)}

def right(model, inputs, kernels=KERNELS):
    values = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    values.update(inputs)
    for node in model.graph.node:
        if node.op_type not in kernels:
            raise NotImplementedError(node.op_type)
        values[node.output[0]] = kernels[node.op_type](*(values[name] for name in node.input))
    return [values[output.name] for output in model.graph.output]

def swapped(model, inputs):
    return right(model, inputs, {**KERNELS, "Sub": lambda a, b: b - a})

def picky(model, inputs):
    if {"Neg", "Relu"} <= {node.op_type for node in model.graph.node}:
        raise ValueError("not both")
    return right(model, inputs)

def forgetful(model, inputs):
    return right(model, inputs)[:1]
)";

class Runtime : public ScratchTest {
 protected:
  void SetUp() override { SKIP_UNLESS(IsFile(OnnxPython()), "Python's onnx"); }

  Finished With(const std::string& function, std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin() + 1,
                     {"runtime", "--tool", OnnxPython(), "--python",
                      WriteScratch("mine.py", kRuntimes).string() + ":" + function});
    return Rwfuzz(arguments);
  }

  Finished Search(const std::string& function, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"run", "--time", "10m", "--jobs", "1", "--seed", "1", "--types",
                                 "f32", "--out", Scratch("out")});
    return With(function, flags);
  }

  std::string Checked(const std::string& function, absl::string_view model) const {
    return With(function, {"check", WriteScratch("m.onnxtxt", OnnxText(model))}).out;
  }
};

TEST_F(Runtime, OneWithFourOperatorsGivesNoFindingAndSoonGetsOnlyThose) {
  const Finished run = Search("right", {"--runs", "3000"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_LT(ReadJson(Scratch("out/summary.json"))["targets"][0]["unsupported"], 600);
}

TEST_F(Runtime, AWrongKernelIsReducedToOneNodeWithAScriptThatShowsIt) {
  ASSERT_EQ(Search("swapped", {"--operators", "Add,Sub,Neg", "--runs", "300", "--stop-on-finding"})
                .status,
            1);
  const Json finding = ReadJson(Scratch("out/summary.json"))["findings"][0];
  EXPECT_EQ(finding["signature"], "wrong-result | value | Sub");
  const Path folder = (Scratch("out") / finding["reproducer"].get<std::string>()).parent_path();
  EXPECT_EQ(Execute({OnnxPython(), folder / "repro.py"}).status, 1);
  EXPECT_EQ(Execute({folder / "replay.sh"}).status, 1);
  EXPECT_EQ(
      With("swapped", {"reduce", folder / "original/model.onnx", "--out", Scratch("small.onnx")})
          .status,
      0);
  WriteScratch("mine.py", absl::StrCat(kRuntimes, "swapped = right\n"));
  EXPECT_EQ(Execute({OnnxPython(), folder / "repro.py"}).status, 0);
}

TEST_F(Runtime, SaysWhatHappened) {
  constexpr char kTwo[] = "g (float[2] x) => (float[2] y, float[2] z) { y = Neg(x) z = Relu(y) }";
  EXPECT_THAT(Checked("right", kTwo), HasSubstr(": pass"));
  EXPECT_THAT(Checked("picky", kTwo), HasSubstr("rejected: ValueError: not both"));
  EXPECT_THAT(Checked("forgetful", kTwo), HasSubstr("output 'z' is missing"));
  EXPECT_THAT(Checked("right", "g (float[2] x) => (float[2] z) { y = Neg(x) z = Sin(y) }"),
              HasSubstr("unsupported: NotImplementedError: Sin"));
}

TEST_F(Runtime, AModuleIsABackend) {
  const auto check = [&](const char* module) {
    return Rwfuzz({"check", "runtime", "--tool", OnnxPython(), "--python", module,
                   KnownFault("onnx/pad-maxpool.onnx"),
                   SourceFolder() / "test/data/models/resnet_opset17.onnx"});
  };
  EXPECT_THAT(check("onnxruntime.backend").out,
              testing::ContainsRegex("finding: wrong-result.*\n.*: pass"));
  EXPECT_THAT(check("json").err, HasSubstr("it is no onnx.backend"));
}

TEST_F(Runtime, TheOpenVinoExampleRunsAnExportedModelAndAScalar) {
  const Path environment = InstalledCompilersFolder() / "openvino";
  SKIP_UNLESS(IsFolder(environment), "OpenVINO");
  const Finished check =
      Rwfuzz({"check", "runtime", "--tool", environment, "--python",
              SourceFolder() / "examples/openvino/cpu.py:run",
              SourceFolder() / "test/data/models/resnet_opset17.onnx",
              WriteScratch("scalar.onnxtxt", OnnxText("g (float x) => (float y) { y = Abs(x) }"))});
  EXPECT_THAT(check.out, testing::ContainsRegex(": pass.*\n.*: pass")) << check.err;
}

}  // namespace
}  // namespace rwfuzz::test
