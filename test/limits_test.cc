// The largest programs that must work, and those past a limit.
#include "graph/limits.h"

#include <gmock/gmock.h>

#include "absl/strings/str_format.h"
#include "dialects/registry.h"
#include "onnx/onnx_pb.h"
#include "runners/registry.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

using testing::HasSubstr;

// `link` reads the value numbered by its first argument, and defines the next.
std::string Links(const absl::FormatSpec<size_t, size_t>& link, size_t count) {
  std::string text;
  for (size_t i = 0; i < count; ++i) absl::StrAppendFormat(&text, link, i, i + 1);
  return text;
}

// A program as deep as it is long.
std::string Chain(absl::string_view dialect, size_t nodes) {
  if (dialect == "onnx") {
    return OnnxText(absl::StrCat("g (float[1] v0) => (float[1] v", nodes, ") {\n",
                                 Links("v%2$d = Neg(v%1$d)\n", nodes), "}"));
  }
  if (dialect == "hlo") {
    return absl::StrCat("ENTRY e {\nv0 = f32[] parameter(0)\n",
                        Links("v%2$d = f32[] negate(v%1$d)\n", nodes), "}");
  }
  if (dialect == "mir") {
    return absl::StrCat("---\nname: f\nbody: |\n  bb.0:\n    %0:vgpr_32 = COPY $vgpr0\n",
                        Links("    %%%2$d:vgpr_32 = COPY %%%1$d\n", nodes),
                        "    S_ENDPGM 0, implicit %", nodes, "\n");
  }
  return absl::StrCat(
      "func.func @f(%t: tensor<1x2x1xf32>, %v0: tensor<1x1xi32>) -> tensor<1x1x1xf32> {\n",
      Links("%%v%2$d = tosa.abs %%v%1$d : (tensor<1x1xi32>) -> tensor<1x1xi32>\n", nodes),
      "%y = tosa.gather %t, %v", nodes,
      " : (tensor<1x2x1xf32>, tensor<1x1xi32>) -> tensor<1x1x1xf32>\n"
      "return %y : tensor<1x1x1xf32>\n}");
}

class Limits : public ScratchTest {
 protected:
  // `limit` is for the shell's ulimit.
  static Finished CheckUnder(const std::string& limit, absl::string_view target, const Path& file) {
    return Execute({"sh", "-c", "ulimit " + limit + R"(; exec "$@")", "sh",
                    ProgramFolder() / "rwfuzz", "check", std::string(target), file});
  }
};

TEST_F(Limits, AChainOfAHundredThousandNodesPassesOnASmallStack) {
  for (const TargetEntry& entry : AllTargets()) {
    if (!entry.is_reference()) continue;
    const Finished check =
        CheckUnder("-s 512", entry.name, WriteScratch("chain", Chain(entry.dialect, 100'000)));
    EXPECT_EQ(check.status, 0) << entry.name << check.err;
    EXPECT_THAT(check.out, HasSubstr(": pass")) << entry.name;
  }
}

TEST_F(Limits, TooManyNodesAreRefusedByName) {
  for (const char* target :
       {"onnx-cse", "hlo-norm-fusion", "mir-operand-folding", "tosa-index-hardening"}) {
    const Path file = WriteScratch("long", Chain(Must(FindTarget(target))->dialect, kMaxNodes + 1));
    const Finished check = Rwfuzz({"check", target, file});
    EXPECT_EQ(check.status, 2);
    EXPECT_THAT(check.err, HasSubstr("long: it has more nodes than the limit of 1000000"))
        << target;
  }
}

TEST_F(Limits, AModelOfFiveHundredMegabytesIsChecked) {
  constexpr int64_t kWeights = 125'000'000;
  onnx::ModelProto model;
  ASSERT_TRUE(model.ParseFromString(Bytes(Onnx(R"(g (float[2] x) => (float[2] y, float[2] z)
      <float[2] w = {1, 2}, int64[2] at = {0, 1}> {
      a = Neg(x) b = Neg(x) y = Add(a, b) z = Gather(w, at) })"))));
  onnx::TensorProto& weights = *model.mutable_graph()->mutable_initializer(0);
  weights.set_dims(0, kWeights);
  weights.clear_float_data();
  weights.mutable_raw_data()->assign(kWeights * sizeof(float), '\0');
  const Path file = WriteScratch("large.onnx", model.SerializeAsString());
  const Finished check = Rwfuzz({"check", "onnx-cse", file});
  EXPECT_EQ(check.status, 0) << check.err;
  EXPECT_THAT(check.out, HasSubstr(": pass"));
}

TEST_F(Limits, AFileThatIsTooLargeIsRefusedByName) {
  const Path file = WriteScratch("sparse.onnx", "");
  std::filesystem::resize_file(file, kMaxFileBytes + 1);
  EXPECT_THAT(Rwfuzz({"check", "onnx-cse", file}).err,
              HasSubstr("sparse.onnx: larger than the limit of 2 GiB"));
}

TEST_F(Limits, DeepNestingIsRefusedByNameOrReadWithoutRecursion) {
  onnx::ModelProto model;
  onnx::GraphProto* inner = model.mutable_graph();
  for (int level = 0; level < 200; ++level) inner = inner->add_node()->add_attribute()->mutable_g();
  EXPECT_THAT(OnnxDialect().Read(model.SerializeAsString(), {}).status().ToString(),
              HasSubstr("sub-graphs are nested past the limit of 30 levels"));
  const std::string nest = std::string(1'000'000, '{') + std::string(1'000'000, '}');
  for (const auto& [dialect, text] :
       {std::pair{"hlo", "ENTRY e { y = f32[] custom-call(), config=" + nest + " }"},
        std::pair{"tosa", "func.func @f() {\n my.op " + nest + "\n return\n}"}}) {
    EXPECT_EQ(Must(FindDialect(dialect))->Read(text, {}).status(), absl::OkStatus());
  }
}

TEST_F(Limits, AHugeTensorInATinyFileIsNeverAllocated) {
  const auto hlo = [](const std::string& shape) {
    return absl::StrCat("ENTRY e { c = f32[] constant(1) b = ", shape,
                        " broadcast(c), dimensions={} x = ", shape, " parameter(0) y = ", shape,
                        " add(x, b) }");
  };
  const auto tosa = [](const std::string& type) {
    return absl::StrCat("func.func @f(%x: ", type, ") -> ", type,
                        " {\n%c = \"tosa.const\"() <{values = dense<1.0> : ", type, "}> : () -> ",
                        type, "\n%y = tosa.add %x, %c : (", type, ", ", type, ") -> ", type,
                        "\nreturn %y : ", type, "\n}");
  };
  // These have four terabytes, and then more than the limit.
  for (const auto& [target, huge, too_huge] :
       {std::tuple{"hlo-norm-fusion", hlo("f32[1000000,1000000]"), hlo("f32[2000000,1000000]")},
        std::tuple{"tosa-index-hardening", tosa("tensor<1000000x1000000xf32>"),
                   tosa("tensor<2000000x1000000xf32>")}}) {
    EXPECT_EQ(Rwfuzz({"check", target, WriteScratch("huge", huge)}).status, 0) << target;
    EXPECT_THAT(Rwfuzz({"check", target, WriteScratch("huge", too_huge)}).err, HasSubstr("limit"));
  }
}

}  // namespace
}  // namespace rwfuzz::test
