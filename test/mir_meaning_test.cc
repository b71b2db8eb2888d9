// MIR's kernels against two things that rwfuzz did not write: llc selects instructions for a
// function in LLVM IR, and opt folds the same function on constants.
#include <gmock/gmock.h>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "dialects/mir/dialect.h"
#include "dialects/mir/isa.h"
#include "graph/input_values.h"
#include "graph/interpreter.h"
#include "graph/opaque.h"
#include "support/process.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

constexpr int kSets = 6;
constexpr int kPoints = kSets * mir::kLanes;
using Point = std::array<uint32_t, 3>;

std::vector<std::string> Bodies() {
  std::vector<std::string> bodies;
  const std::string text = Must(ReadFile(SourceFolder() / "test/data/programs/mir/meaning.txt"));
  for (const absl::string_view line : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    if (line.front() == '#') continue;
    if (line.front() != ' ') bodies.emplace_back();
    absl::StrAppend(&bodies.back(), absl::StrReplaceAll(line, {{";", "\n"}}), "\n");
  }
  return bodies;
}

std::string FunctionOf(size_t number, const std::string& body, bool scalar) {
  constexpr char kViews[] = R"(
    %fX = bitcast i32 %X to float
    %sX = trunc i32 %X to i16
    %hX = bitcast i16 %sX to half
    %pX = bitcast i32 %X to <2 x half>
    %qX = bitcast i32 %X to <2 x i16>
    %low.X = insertelement <2 x i32> poison, i32 %Y, i32 0
    %both.X = insertelement <2 x i32> %low.X, i32 %X, i32 1
    %lX = bitcast <2 x i32> %both.X to i64
    %dX = bitcast i64 %lX to double
    %vX = bitcast i64 %lX to <2 x float>
  )";
  constexpr std::pair<const char*, const char*> kEndings[] = {
      {"%fr =", "%r = bitcast float %fr to i32"},
      {"%pr =", "%r = bitcast <2 x half> %pr to i32"},
      {"%qr =", "%r = bitcast <2 x i16> %qr to i32"},
      {"%hr =", "%sr = bitcast half %hr to i16"},
      {"%sr =", "%r = zext i16 %sr to i32"},
      {"%dr =", "%lr = bitcast double %dr to i64"},
      {"%vr =", "%lr = bitcast <2 x float> %vr to i64"},
      {"%lr =",
       "%up = lshr i64 %lr, 32\n%hi = trunc i64 %up to i32\n%lo = trunc i64 %lr to i32\n"
       "%mixed = mul i32 %hi, 3\n%r = xor i32 %mixed, %lo"}};
  std::string text =
      absl::StrReplaceAll(absl::StrCat("define ", scalar ? "amdgpu_gfx" : "", " i32 @f", number,
                                       "(i32 IN %a, i32 IN %b, i32 IN %c) alwaysinline {\nstart:"),
                          {{"IN", scalar ? "inreg" : ""}});
  for (const auto& [own, other] : {std::pair{"a", "b"}, {"b", "c"}, {"c", "a"}})
    text += absl::StrReplaceAll(kViews, {{"X", own}, {"Y", other}});
  text += body;
  for (const auto& [result, ending] : kEndings) {
    if (absl::StrContains(text, result)) absl::StrAppend(&text, ending, "\n");
  }
  return text + "ret i32 %r\n}\n";
}

class MirMeaning : public ScratchTest {
 protected:
  void SetUp() override {
    for (const char* program : {"llc-19", "llc-22", "opt-22"})
      SKIP_UNLESS(HasProgram(program), program);
    Random random(1);
    for (int i = 0; i < kPoints; ++i) {
      const ValueStyle style = random.Pick({ValueStyle::kBits, ValueStyle::kImmediate,
                                            ValueStyle::kRealBits, ValueStyle::kRealBits});
      for (uint32_t& word : points_.emplace_back())
        word = DrawElement(DType::kU32, style, random).bits;
    }
    Fold();
  }

  std::string Module(bool scalar) const {
    std::string module;
    for (size_t i = 0; i < bodies_.size(); ++i) module += FunctionOf(i, bodies_[i], scalar);
    return module;
  }

  // Poison, and what opt leaves unfolded, have no entry.
  void Fold() {
    std::string module = Module(false);
    for (size_t i = 0; i < bodies_.size() * kPoints; ++i) {
      const auto [a, b, c] = points_[i % kPoints];
      absl::StrAppendFormat(
          &module,
          "define i32 @at%d() {\n%%r = call i32 @f%d(i32 %d, i32 %d, i32 %d)\nret i32 %%r\n}\n", i,
          i / kPoints, a, b, c);
    }
    const Finished opt =
        Execute({"opt-22", "-S",
                 "-passes=always-inline,function(instsimplify,loop-unroll<O3>,sccp,simplifycfg)",
                 WriteScratch("points.ll", module)});
    ASSERT_EQ(opt.status, 0) << opt.err;
    const std::vector<std::string> functions = absl::StrSplit(opt.out, "define i32 @at");
    for (const std::string& function : functions) {
      const std::vector<std::string> parts = absl::StrSplit(function, absl::ByAnyChar("(}"));
      const size_t end = function.find("ret i32 ");
      size_t place = 0;
      int64_t number = 0;
      if (absl::SimpleAtoi(parts[0], &place) &&
          absl::SimpleAtoi(function.substr(end + 8, function.find('\n', end) - end - 8), &number))
        folded_[place] = static_cast<uint32_t>(number);
    }
  }

  // A scalar argument is that of the first lane.
  void Compare(const Graph& graph, size_t body, bool scalar) {
    for (int set = 0; set < (scalar ? kPoints : kSets); ++set) {
      const int first = scalar ? set : set * mir::kLanes;
      NamedTensors inputs;
      for (const ValueId id : graph.inputs) {
        const int argument = mir::PhysicalRegister::Parse(graph[id].name)->first % 4;
        inputs[graph[id].name] = Share(Tensor::Tabulated(graph[id].type, [&](int64_t lane) {
          return Wrap(graph[id].type.dtype, points_[first + lane][std::min(argument, 2)]);
        }));
      }
      const Execution execution = Interpret(graph, inputs);
      ASSERT_FALSE(execution.may_trap) << bodies_[body];
      const Computed& result = execution.effects.at("operands of SI_RETURN");
      for (int lane = 0; lane < (scalar ? 1 : mir::kLanes); ++lane) {
        const auto expected = folded_.find(body * kPoints + first + lane);
        const uint64_t defined = ~(*result.undefined_bits)[lane].bits & UINT32_MAX;
        if (expected == folded_.end()) continue;
        compared_ += defined == UINT32_MAX ? 1 : 0;
        ASSERT_EQ((*result.tensor)[lane].bits & defined, expected->second & defined)
            << "on " << absl::StrJoin(points_[first + lane], ", ") << "\n"
            << bodies_[body]
            << MirDialect().Print(graph).substr(MirDialect().Print(graph).rfind("body:"));
      }
    }
  }

  void CompareAll(const std::string& llc, const std::string& cpu, const std::string& stop,
                  bool scalar) {
    const Finished selected = Execute({llc, "-mtriple=amdgcn", "-mcpu=" + cpu, stop, "-o", "-",
                                       WriteScratch("functions.ll", Module(scalar))});
    ASSERT_EQ(selected.status, 0) << selected.err.substr(0, 2000);
    const std::vector<absl::string_view> functions = absl::StrSplit(selected.out, "\n---\n");
    ASSERT_EQ(functions.size(), bodies_.size() + 1);
    for (size_t body = 0; body < bodies_.size(); ++body) {
      SCOPED_TRACE(absl::StrCat(llc, " ", cpu, " ", stop, scalar ? " on scalars" : ""));
      const Graph graph =
          Must(MirDialect().Read(functions[body + 1], {.version = Must(mir::FindCpu(cpu))}));
      for (const Node& node : graph.nodes) {
        if (node.op == nullptr) unknown_.emplace(node.op_name());
        if (IsPortable(graph)) families_.insert(mir::OpcodeOf(*node.op).family);
      }
      if (IsPortable(graph)) Compare(graph, body, scalar);
    }
  }

  const std::vector<std::string> bodies_ = Bodies();
  std::vector<Point> points_;
  // By body, and then by point.
  std::map<size_t, uint32_t> folded_;
  int64_t compared_ = 0;
  std::set<std::string> families_;
  std::set<std::string> unknown_;
};

TEST_F(MirMeaning, WhatLlcSelectsComputesWhatOptFolds) {
  for (const auto& [llc, cpu] : {std::pair{"llc-22", "gfx900"},
                                 {"llc-22", "gfx942"},
                                 {"llc-22", "gfx1030"},
                                 {"llc-19", "gfx900"},
                                 {"llc-19", "gfx1200"}}) {
    for (const char* stop :
         {"-stop-before=si-fold-operands", "-stop-after=si-shrink-instructions"}) {
      for (const bool scalar : {false, true}) CompareAll(llc, cpu, stop, scalar);
    }
  }
  std::set<std::string> unchecked;
  for (const mir::Opcode& opcode : mir::AllOpcodes()) {
    if (opcode.compute != nullptr && !families_.contains(opcode.family))
      unchecked.insert(opcode.family);
  }
  std::cout << compared_ << " values compared, with " << families_.size()
            << " families.\nOnly from the manuals: " << absl::StrJoin(unchecked, " ") << "\n";
  EXPECT_THAT(unknown_, testing::IsEmpty());
  EXPECT_GE(compared_, 50'000);
  EXPECT_GE(families_.size(), 150);
}

}  // namespace
}  // namespace rwfuzz::test
