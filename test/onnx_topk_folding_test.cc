#include "rewriters/onnx_topk_folding.h"

#include <gmock/gmock.h>

#include "absl/strings/str_join.h"
#include "support/programs.h"

namespace rwfuzz::test {
namespace {

// The values and the indices, once no TopK is left.
std::string FoldedTopK(absl::string_view type, const std::vector<int>& numbers, int k,
                       int largest) {
  const Graph graph =
      Onnx(absl::StrCat("g () => (", type, "[", k, "] v, int64[", k, "] i) <", type, "[",
                        numbers.size(), "] x = {", absl::StrJoin(numbers, ","), "}, int64[1] k = {",
                        k, "}> { v, i = TopK<largest = ", largest, ">(x, k) }"));
  const Graph folded = Must(OnnxDialect().Read(RewriteWith(OnnxTopKFolding(), graph).text, {}));
  EXPECT_EQ(std::ranges::count(folded.nodes, "TopK", &Node::op_name), 0);
  return Results(folded);
}

TEST(TopKFolding, OrdersNegativesAndTakesTheFirstOfATie) {
  for (const char* type : {"float", "double", "int8", "int64"}) {
    EXPECT_EQ(FoldedTopK(type, {-1, 3, -7, 3, 3}, 2, 1), "3, 3; 1, 3") << type;
    EXPECT_EQ(FoldedTopK(type, {-1, 3, -7, 3, 3}, 3, 0), "-7, -1, 3; 2, 0, 1") << type;
  }
}

TEST(TopKFolding, TakesARowLongerThanABlock) {
  std::vector<int> numbers(1000);
  for (int i = 0; i < 1000; ++i) numbers[i] = i * 7 % 1000;
  EXPECT_EQ(FoldedTopK("uint16", numbers, 2, 1), "999, 998; 857, 714");
}

}  // namespace
}  // namespace rwfuzz::test
