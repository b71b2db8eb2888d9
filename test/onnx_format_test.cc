#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "dialects/onnx/parser.h"
#include "dialects/onnx/tensor_proto.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "harness/self_checks/onnx_tensor_check.h"
#include "harness/self_checks/reader_check.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

onnx::ModelProto Proto(absl::string_view graph) {
  onnx::ModelProto model;
  EXPECT_EQ(onnx_dialect::ParseModel(OnnxText(graph), model), absl::OkStatus());
  return model;
}

void AddExternalEntry(onnx::TensorProto& tensor, const char* key, const std::string& value) {
  tensor.set_data_location(onnx::TensorProto::EXTERNAL);
  tensor.add_external_data()->set_key(key);
  tensor.mutable_external_data()->rbegin()->set_value(value);
}

std::string WithExternalWeights(const std::string& location) {
  onnx::ModelProto model =
      Proto("g (float[2] x) => (float[2] y) <float[2] w = {0, 0}> { y = Add(x, w) }");
  onnx::TensorProto& weights = *model.mutable_graph()->mutable_initializer(0);
  weights.clear_float_data();
  AddExternalEntry(weights, "location", location);
  AddExternalEntry(weights, "offset", "4");
  return model.SerializeAsString();
}

TEST(OnnxFormat, WhatIsOpaqueSurvivesARoundTrip) {
  onnx::ModelProto model = Proto(R"(g (bool c, float[2] x) => (float[2] y, string[1] t, float[2] u)
      <string[1] s = {"a"}, float[2] pair = {1, 2}> {
        n = Neg(x)
        y = If<then_branch = a () => (float[2] p) { p = Abs(n) }, else_branch = b () => (float[2] q) { q = Neg(x) }>(c)
        t = Identity(s)
        u = my.domain.Twice<factor = 2.0>(x, pair)
      })");
  model.add_opset_import()->set_domain("my.domain");
  model.add_functions()->set_name("Twice");
  model.mutable_graph()->mutable_initializer(1)->set_data_type(onnx::TensorProto::COMPLEX64);
  model.mutable_graph()->mutable_initializer(1)->set_dims(0, 1);
  model.mutable_graph()->mutable_node(0)->set_doc_string("kept");
  model.mutable_graph()->mutable_node(0)->mutable_unknown_fields()->AddVarint(99, 1);
  model.mutable_graph()->add_sparse_initializer()->mutable_values()->set_name("sparse");
  const Graph graph = Must(OnnxDialect().Read(model.SerializeAsString(), {}));
  EXPECT_EQ(Bytes(graph), model.SerializeAsString());
  const std::string external = WithExternalWeights("w.bin");
  EXPECT_EQ(Bytes(Must(OnnxDialect().Read(external, {}))), external);
}

TEST(OnnxFormat, ExportedModelsSurviveARoundTripByteForByte) {
  for (const Path& file : Must(ListFiles(SourceFolder() / "test/data/models"))) {
    const std::string bytes = Must(ReadFile(file));
    EXPECT_TRUE(Bytes(Must(OnnxDialect().Read(bytes, {}))) == bytes) << file;
  }
}

TEST(OnnxFormat, AnUnreadInitializerOfABodyTakesNoOuterName) {
  const Graph graph = Must(OnnxDialect().Read(OnnxText(R"(g (bool b) => (float y) <float c = {1}> {
    z = If<then_branch = t () => (float p) <float c = {2}, float d = {3}> { p = Neg(d) },
           else_branch = e () => (float q) { q = Neg(c) }>(b)
    y = Add(z, c)
  })"),
                                              {}));
  EXPECT_EQ(Results(Must(OnnxDialect().Read(Bytes(graph), {}))), Results(graph));
}

TEST(OnnxFormat, AnInitializerThatLeftItsBodyAsAnOutputIsWritten) {
  Graph graph =
      Must(OnnxDialect().Read(OnnxText(R"(g (bool b) => (float y, float c) <float c = {1}> {
    y = If<then_branch = t () => (float p) <float c = {2}> { p = Neg(c) },
           else_branch = e () => (float q) <float d = {3}> { q = Neg(d) }>(b)
  })"),
                              {}));
  graph[graph.outputs[1]].local = true;
  EXPECT_EQ(Results(Must(OnnxDialect().Read(Bytes(graph), {}))), Results(graph));
}

TEST(OnnxFormat, SymbolsGetSizesThatFit) {
  const Graph graph =
      Onnx("g (float[N,M] x, float[5,7] z) => (float[N,M] y) { y = Concat<axis = 0>(x, z) }");
  EXPECT_EQ(ToString(graph[graph.outputs[0]].type), "f32[7,7]");
  const Graph unsolved =
      Onnx("g (float[N] x) => (float[?,?] y) <int64[2] s = {101, 103}> { y = Reshape(x, s) }");
  EXPECT_TRUE(unsolved[unsolved.outputs[0]].opaque);
  EXPECT_FALSE(
      OnnxDialect()
          .Read(OnnxText("g (float[N,3] x, float[N,4] z) => (float[N,3] y) { y = Add(x, z) }"), {})
          .ok());
}

TEST(OnnxFormat, InputValuesDependOnTheNameAndSeedAlone) {
  Graph one = Onnx("g (float[4] x) => (float[4] y) { y = Neg(x) }");
  const Graph other = Onnx("g (float[4] w, float[4] x) => (float[4] y) { y = Add(w, x) }");
  EXPECT_EQ(DrawInputs(one, 1)["x"]->Digest(), DrawInputs(other, 1)["x"]->Digest());
  one.seed = 5;
  EXPECT_NE(DrawInputs(one, 1)["x"]->Digest(), DrawInputs(other, 1)["x"]->Digest());
  StoreInputs(one, {{"x", Share(Floats({4}, {1, 2, 3, 4}))}});
  const Graph again = Must(OnnxDialect().Read(Bytes(one), {}));
  EXPECT_EQ(again.seed, 5);
  EXPECT_EQ(ListElements(*DrawInputs(again, 0)["x"], 9), "1, 2, 3, 4");
}

TEST(OnnxFormat, TextMayComeFromAnyEditor) {
  const std::string text = OnnxText("g (float x) => (float y)\n{\n  y = Neg(x)  # it's \"minus\n}");
  for (const std::string& variant : {"\xef\xbb\xbf" + text, "\n\n# note\n" + text + "\n# end",
                                     absl::StrReplaceAll(text, {{"\n", "\r\n"}, {"  ", "\t"}})}) {
    EXPECT_EQ(Body(Must(OnnxDialect().Read(variant, {}))), "y = Neg(x)");
  }
}

TEST(OnnxFormat, ATinyFileWithAHugeTensorAllocatesNothing) {
  const Graph graph = Onnx(
      "g () => (float[100000,100000] y) <int64[2] s = {100000, 100000}> { y = ConstantOfShape(s) "
      "}");
  EXPECT_EQ(Interpret(graph, {}).values[graph.outputs[0]].tensor, nullptr);
  onnx::ModelProto model = Proto("g () => (float[1] y) <float[1] w = {1}> { y = Neg(w) }");
  model.mutable_graph()->mutable_initializer(0)->set_dims(0, int64_t{1} << 39);
  EXPECT_THAT(OnnxDialect().Read(model.SerializeAsString(), {}).status().ToString(),
              HasSubstr("has 1 elements"));
}

TEST(OnnxFormat, NoTruncationOfAModelReads) {
  const std::string bytes =
      Must(ReadFile(SourceFolder() / "test/data/known-faults/onnx/rms-pow4.onnx"));
  for (size_t size = 0; size < bytes.size(); ++size)
    EXPECT_FALSE(OnnxDialect().Read(bytes.substr(0, size), {}).ok()) << size;
}

TEST(OnnxFormat, TheReaderSurvivesDamagedModels) {
  Random random(1);
  for (const Path& file : Must(ListFiles(SourceFolder() / "test/data/known-faults/onnx"))) {
    const std::string bytes = Must(ReadFile(file));
    for (int i = 0; i < 200; ++i) {
      std::string damaged = bytes;
      damaged[random.Index(damaged.size())] = static_cast<char>(random.Bits());
      ASSERT_EQ(CheckReader(OnnxDialect(), damaged), absl::OkStatus()) << file << " " << i;
    }
  }
}

TEST(OnnxFormat, TensorsDecodeAlikeInEveryEncodingOrGetAnError) {
  Random random(1);
  for (int i = 0; i < 3000; ++i) {
    std::string choices(random.Index(200), '\0');
    for (char& byte : choices) byte = static_cast<char>(random.Bits());
    ASSERT_EQ(CheckOnnxTensorCodec(choices), absl::OkStatus()) << i;
  }
}

using OnnxFiles = ScratchTest;

TEST_F(OnnxFiles, ExternalDataIsReadFromTheModelsFolderOnly) {
  const std::string payload = Floats({3}, {9, 1, 2}).ToBytes();
  WriteScratch("model/w.bin", payload);
  const Path outside = WriteScratch("w.bin", payload);
  std::filesystem::create_symlink(outside, Scratch("model/link.bin"));
  const auto load = [&](const std::string& location) {
    return OnnxDialect().Load(WriteScratch("model/m.onnx", WithExternalWeights(location)));
  };
  EXPECT_EQ(ListElements(*Must(load("w.bin"))[0].values[0].data.tensor, 9), "1, 2");
  for (const std::string& location : std::vector<std::string>{"../w.bin", outside, "link.bin"}) {
    EXPECT_THAT(load(location).status().ToString(), HasSubstr("outside the model's folder"));
  }
  EXPECT_THAT(load("none.bin").status().ToString(), HasSubstr("none.bin: No such file"));
}

TEST_F(OnnxFiles, ExternalDataMayBeLinkedIntoTheFolderThatTheModelIsLinkedInto) {
  const std::string payload = Floats({3}, {9, 1, 2}).ToBytes();
  WriteScratch("cache/blobs/weights", payload);
  WriteScratch("cache/blobs-too/weights", payload);
  WriteScratch("cache/blobs/model", WithExternalWeights("w.bin"));
  const auto load = [&](const std::string& snapshot, const std::string& weights) {
    const Path folder = Scratch("cache/snapshots/" + snapshot);
    std::filesystem::create_directories(folder);
    std::filesystem::create_symlink("../../blobs/model", folder / "model.onnx");
    std::filesystem::create_symlink("../../" + weights, folder / "w.bin");
    return OnnxDialect().Load(folder / "model.onnx");
  };
  EXPECT_EQ(ListElements(*Must(load("a", "blobs/weights"))[0].values[0].data.tensor, 9), "1, 2");
  EXPECT_THAT(load("b", "blobs-too/weights").status().ToString(),
              HasSubstr("outside the model's folder"));
  const Path no_link = WriteScratch("cache/snapshots/a/copy.onnx", WithExternalWeights("w.bin"));
  EXPECT_THAT(OnnxDialect().Load(no_link).status().ToString(),
              HasSubstr("outside the model's folder"));
}

TEST_F(OnnxFiles, ExternalDataOfAFunctionIsInlinedToo) {
  WriteScratch("w.bin", Floats({1}, {7}).ToBytes());
  const Path file = WriteScratch("m.onnxtxt", OnnxText(R"(g () => (float y) { y = F() }
      F () => (y) { y = Constant<value: tensor = float["location": "w.bin"]>() })"));
  EXPECT_THAT(OnnxDialect().Print(LoadOne(OnnxDialect(), file)), HasSubstr("value = float {7}"));
}

TEST_F(OnnxFiles, ValuesBesideAModelBindItsInputs) {
  Graph stored = Onnx("g (float[3] x) => (float[3] y) { y = Neg(x) }");
  StoreInputs(stored, {{"x", Share(Floats({3}, {4, 5, 6}))}});
  const Path file =
      WriteScratch("m.onnxtxt", OnnxText("g (float[N] x) => (float[N] y) { y = Neg(x) }"));
  ASSERT_EQ(OnnxDialect().WriteInputs(stored, file.parent_path()), absl::OkStatus());
  EXPECT_EQ(ListElements(*DrawInputs(LoadOne(OnnxDialect(), file), 0)["x"], 9), "4, 5, 6");
  WriteScratch("test_data_set_0/input_0.pb", "junk");
  EXPECT_THAT(OnnxDialect().Load(file).status().ToString(),
              HasSubstr("input_0.pb is no valid tensor"));
}

}  // namespace
}  // namespace rwfuzz::test
