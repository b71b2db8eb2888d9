// ONNX's text syntax, protobuf's text format and JSON.
#include <gmock/gmock.h>

#include "absl/strings/str_replace.h"
#include "dialects/onnx/parser.h"
#include "dialects/onnx/printer.h"
#include "graph/fingerprint.h"
#include "harness/self_checks/reader_check.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kNegationAsTextProto[] = R"(# A comment.
ir_version: 10
opset_import { version: 21 }
graph {
  node { input: "x" output: "y" op_type: "Neg" metadata_props { key: "scope" value: "main" } }
  input { name: "x" type { tensor_type { elem_type: 1 shape {} } } }
  output { name: "y" }
})";

constexpr char kNegationAsJson[] = R"({"irVersion": "10", "opset_import": [{"version": 21}],
  "graph": {
    "node": [{"input": ["x"], "output": ["y"], "opType": "Neg", "metadata_props": [{"key": "k"}]}],
    "input": [{"name": "x", "type": {"tensor_type": {"elem_type": 1, "shape": {}}}}],
    "output": [{"name": "y"}]}})";

Path WholeSyntax() { return SourceFolder() / "test/data/text/whole-syntax.onnxtxt"; }

onnx::ModelProto Parsed(absl::string_view text) {
  onnx::ModelProto model;
  EXPECT_EQ(onnx_dialect::ParseModel(text, model), absl::OkStatus()) << text.substr(0, 2000);
  return model;
}

std::string ErrorOf(absl::string_view text) {
  return std::string(OnnxDialect().Read(text, {}).status().message());
}

TEST(OnnxSyntax, EveryConstructSurvivesPrinting) {
  onnx::ModelProto model = Parsed(Must(ReadFile(WholeSyntax())));
  EXPECT_THAT(model.graph().node(0).input(), ElementsAre("x", "", "top"));
  EXPECT_EQ(model.producer_name(), "an \"editor\"");
  const std::string printed = onnx_dialect::PrintModel(model);
  EXPECT_THAT(printed, HasSubstr("z = my.lib.Scale:fast<factor = 2.0>(\"/out/y\")"));
  EXPECT_THAT(printed, HasSubstr("Scale<unused, factor = 0.5> (v, \"seq\") => (w)"));
  model.mutable_graph()->mutable_node(4)->mutable_attribute(5)->mutable_t()->clear_name();
  EXPECT_EQ(Parsed(printed).DebugString(), model.DebugString());
}

TEST(OnnxSyntax, APrintedProgramKeepsItsMeaningAndItsSeed) {
  for (const Graph& graph : Evolved(OnnxDialect(), OnnxDialect().versions(), 2000)) {
    const std::string text = OnnxDialect().Print(graph);
    const absl::StatusOr<Graph> read = OnnxDialect().Read(text, {});
    ASSERT_EQ(read.status(), absl::OkStatus()) << text;
    ASSERT_EQ(OnnxDialect().Print(*read), text);
    ASSERT_EQ(Fingerprint(*read), Fingerprint(Must(OnnxDialect().Read(Bytes(graph), {})))) << text;
    ASSERT_EQ(read->seed, graph.seed);
  }
}

TEST(OnnxSyntax, ANameCannotReachTheTerminal) {
  const Graph graph =
      Onnx("g (float \"\x1b[2J\\\\x41\") => (float y) { y = Neg(\"\x1b[2J\\\\x41\") }");
  EXPECT_EQ(Body(graph), R"(y = Neg("\x1b[2J\\x41"))");
  EXPECT_EQ(Must(OnnxDialect().Read(OnnxDialect().Print(graph), {})).values[0].name,
            "\x1b[2J\\x41");
}

TEST(OnnxSyntax, AnExportersDomainNeedsNoQuotes) {
  const onnx::ModelProto model =
      Parsed(OnnxText("g () => (y) { y = pkg.my-lib.4.37.2.Layer_1 () }"));
  EXPECT_EQ(model.graph().node(0).domain(), "pkg.my-lib.4.37.2");
  EXPECT_EQ(model.graph().node(0).op_type(), "Layer_1");
}

TEST(OnnxSyntax, AnErrorNamesTheLineAndTheCause) {
  const std::pair<const char*, const char*> cases[] = {
      {"g (flaot x) => (y) {}", "line 2: expected a type, not 'flaot x) => (y) {}'"},
      {"g () => (y)\r\n{\r y = Neg(x", "line 4: expected ')', not the end"},
      {"g () => (y) { y = Neg(\"x) }", "expected a string that ends"},
      {"g () => (y) <float16 y = {1.5}> {}", "an integer that holds the float's bits, not '1.5"},
      {"g () => (y) <float y = {1e39}> {}", "a number that fits a float, not '1e39"},
      {"g () => (y) <uint32 y = {-1}> {}", "an unsigned integer"},
      {"g () => (y) <float[2] y = {1}> {}", "has 1 elements, not 2"},
      {"g () => (y) <float[N] y = {1}> {}", "sizes are not all numbers"},
      {"g () => (y) { y = Constant<value_ints = []>() }", "': ints' before an empty list"},
      {"g () => (y) { y = Constant<value_int: int = 1.5>() }", "an integer of 64 bits"},
      {"g () => (y) <float y = {1}> {} }", "expected a function or the end, not '}'"},
  };
  for (const auto& [graph, error] : cases) EXPECT_THAT(ErrorOf(OnnxText(graph)), HasSubstr(error));
  EXPECT_THAT(ErrorOf("g (float x) => (float y) { y = Neg(x) }"), HasSubstr("expected a header"));
  EXPECT_THAT(ErrorOf("ir_version: 8\ngrahp {}"),
              testing::AllOf(HasSubstr("line 2"), HasSubstr("grahp")));
  EXPECT_THAT(ErrorOf("version https://git-lfs.github.com/spec/v1"),
              HasSubstr("not 'version https"));
  EXPECT_THAT(ErrorOf(R"({"format": 1})"), HasSubstr("not an ONNX model in JSON"));
}

TEST(OnnxSyntax, NestingIsRefusedPastItsLimit) {
  const auto repeated = [](absl::string_view text, int count) {
    std::string all;
    while (count-- > 0) absl::StrAppend(&all, text);
    return all;
  };
  const auto subgraphs = [&](int levels) {
    return OnnxText(absl::StrCat(repeated("g (bool[1] c) => (y) { y = own.Run(c) <body = ", levels),
                                 "g () => (bool[1] c) {}", repeated("> }", levels)));
  };
  EXPECT_EQ(ErrorOf(Bytes(Must(OnnxDialect().Read(subgraphs(30), {})))), "");
  for (const std::string& text :
       {subgraphs(31), subgraphs(100'000), OnnxText("g (" + repeated("seq(", 100'000))})
    EXPECT_THAT(ErrorOf(text), HasSubstr("nested past the limit of 30 levels"));
  EXPECT_THAT(ErrorOf("graph {" + repeated("node { attribute { g {", 100'000)),
              HasSubstr("too deep"));
  EXPECT_THAT(ErrorOf(R"({"graph": {)" + repeated(R"("node": [{"attribute": [{"g": {)", 100'000)),
              HasSubstr("too deep"));
}

TEST(OnnxSyntax, DamagedTextIsAnErrorOrAProgram) {
  Random random(1);
  for (const std::string& text : std::vector<std::string>{Must(ReadFile(WholeSyntax())),
                                                          kNegationAsTextProto, kNegationAsJson}) {
    ASSERT_EQ(ErrorOf(text), "");
    for (size_t at = 0; at < text.size(); ++at) {
      std::string damaged = text;
      damaged[at] = text[random.Index(text.size())];
      ASSERT_EQ(CheckReader(OnnxDialect(), damaged), absl::OkStatus()) << damaged;
      ASSERT_EQ(CheckReader(OnnxDialect(), text.substr(0, at)), absl::OkStatus()) << at;
    }
  }
}

TEST(OnnxSyntax, EachFormIsKnownByItsContents) {
  for (const std::string& text :
       std::vector<std::string>{OnnxText("g (float x) => (y) {  # Minus.\n y = Neg(x) }"),
                                kNegationAsTextProto, kNegationAsJson}) {
    for (const std::string& variant :
         {text, "\xef\xbb\xbf\n" + text, absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
          absl::StrReplaceAll(text, {{"\n", "\r"}})}) {
      EXPECT_FALSE(onnx_dialect::IsSerialized(variant));
      const Graph graph = Must(OnnxDialect().Read(variant, {}));
      EXPECT_EQ(Body(graph), "y = Neg(x)");
      EXPECT_TRUE(onnx_dialect::IsSerialized(Bytes(graph)));
    }
  }
  // Fields may come in any order, and this one starts with "r:".
  onnx::ModelProto first;
  first.add_metadata_props()->set_key(std::string(56, 'k'));
  EXPECT_EQ(ErrorOf(first.SerializeAsString() + Bytes(Onnx("g (float x) => (y) { y = Neg(x) }"))),
            "");
}

using OnnxTextFiles = ScratchTest;

TEST_F(OnnxTextFiles, ValuesThatAPrinterLeftOutAreOpaque) {
  const Path file = WriteScratch("m.onnxtxt", OnnxText(R"(
      g (float16[2] x) => (float16[2] a, float16[2] b, bool c, bfloat16[2] d, string[0] e, float16[2] f)
      <float16[2] raw = ..., float16[2] typed = , string[0] e = }> {
        a = Add(x, raw)
        b = Add(x, typed)
        c = Constant <value: tensor = bool...> ()
        d = Constant <value: tensor = bfloat16[2] "a name"> ()
        f = Sub(x, x)
      })"));
  const Graph graph = LoadOne(OnnxDialect(), file);
  EXPECT_EQ(Results(graph), "opaque; opaque; opaque; opaque; ; 0, 0");
  const Path again = WriteScratch("again.onnxtxt", OnnxDialect().Print(graph));
  EXPECT_EQ(Results(LoadOne(OnnxDialect(), again)), Results(graph));
}

TEST_F(OnnxTextFiles, AFolderListsModelsButNoOtherJson) {
  WriteScratch("seeds/a.textproto", kNegationAsTextProto);
  WriteScratch("seeds/b.json", kNegationAsJson);
  WriteScratch("seeds/finding.json", Json{{"detail", kNegationAsJson}}.dump());
  WriteScratch("seeds/summary.json", R"({"format": 1})");
  EXPECT_THAT(Must(OnnxDialect().ListPrograms(Scratch("seeds"))),
              ElementsAre(Scratch("seeds/a.textproto"), Scratch("seeds/b.json")));
  for (const char* name : {"seeds/a.textproto", "seeds/b.json"})
    EXPECT_THAT(Rwfuzz({"check", "onnx-cse", Scratch(name)}).out, HasSubstr(": pass"));
}

TEST_F(OnnxTextFiles, OnnxAndRwfuzzReadEachOthersText) {
  SKIP_UNLESS(IsFile(OnnxPython()), "ONNX");
  const Path script = SourceFolder() / "test/onnx_text_forms.py";
  const Path folder = Scratch("models");
  ASSERT_EQ(MakeFolder(folder), absl::OkStatus());
  std::vector<std::string> write = {OnnxPython(), script, "write", folder, WholeSyntax()};
  for (const Graph& graph : Evolved(OnnxDialect(), OnnxDialect().versions(), 300))
    write.push_back(WriteScratch(absl::StrCat("generated-", write.size(), ".onnx"), Bytes(graph)));
  ASSERT_EQ(Execute(write).err, "");
  int models = 0;
  for (Path file : Must(ListFiles(folder))) {
    const std::string contents = Must(ReadFile(file));
    EXPECT_EQ(ErrorOf(contents), "") << file;
    const onnx::ModelProto model = Parsed(contents);
    const bool binary = file.extension() == ".onnx";
    const std::string made = binary ? onnx_dialect::PrintModel(model) : model.SerializeAsString();
    EXPECT_EQ(ErrorOf(made), "") << file;
    ASSERT_EQ(WriteFile(binary ? file.replace_extension(".printed") : file += ".parsed", made),
              absl::OkStatus());
    models += binary ? 1 : 0;
  }
  EXPECT_GT(models, 2200);
  const Finished compared = Execute({OnnxPython(), script, "compare", folder});
  EXPECT_EQ(compared.out + compared.err, absl::StrCat(models, " compared\n"));
}

}  // namespace
}  // namespace rwfuzz::test
