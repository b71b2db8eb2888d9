#include "dialects/onnx/revisions.h"

#include <algorithm>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_split.h"

namespace rwfuzz::onnx_dialect {
namespace {

struct Revisions {
  // After the first opset.
  std::vector<int> opsets;
  absl::string_view operators;
};

// As of ONNX 1.22.
// NOLINTNEXTLINE(readability-function-size): it is one table.
std::vector<Revisions> AllRevisions() {
  return {
      {{2, 11, 13, 18}, "Split"},
      {{2, 11, 13, 18, 19, 21, 23, 24, 25}, "Pad"},
      {{2, 11, 18, 22}, "LpPool"},
      {{2, 22}, "GlobalLpPool"},
      {{3, 7, 14, 22}, "GRU"},
      {{4, 11, 13}, "Concat"},
      {{5, 13, 14, 19, 21, 23, 24, 25}, "Reshape"},
      {{6, 7, 9, 11, 13}, "Gemm"},
      {{6, 7, 9, 14, 15}, "BatchNormalization"},
      {{6, 7, 9, 16}, "PRelu"},
      {{6, 7, 10, 12, 13, 22}, "Dropout"},
      {{6, 7, 13, 14}, "Add Div Mul Sub"},
      {{6, 8, 12, 13}, "Max Min"},
      {{6, 8, 13}, "Mean Sum"},
      {{6, 9, 13, 19, 21, 23, 24, 25}, "Cast"},
      {{6, 11, 12, 13}, "Clip"},
      {{6, 13}, "Abs Ceil Exp Floor Log Neg Reciprocal Sigmoid Sqrt Tanh Tile"},
      {{6, 13, 14}, "Relu"},
      {{6, 16}, "LeakyRelu"},
      {{6, 22}, "Elu HardSigmoid InstanceNormalization Selu"},
      {{7}, "And Or Xor"},
      {{7, 9, 10}, "Upsample"},
      {{7, 9, 13}, "Greater Less"},
      {{7, 10, 11, 19, 22}, "AveragePool"},
      {{7, 11, 13, 19}, "Equal"},
      {{7, 12, 13, 15}, "Pow"},
      {{7, 14, 22}, "LSTM RNN"},
      {{7, 22}, "Acos Asin Atan Cos Multinomial Sin Tan"},
      {{8, 9, 11, 16, 19, 21, 23, 24, 25}, "Scan"},
      {{8, 10, 11, 12, 22}, "MaxPool"},
      {{8, 13}, "Expand"},
      {{9}, "Shrink TfIdfVectorizer"},
      {{9, 11}, "Compress OneHot Scatter"},
      {{9, 11, 12, 13, 19, 21, 23, 24, 25}, "Constant"},
      {{9, 11, 13, 21, 23, 24, 25}, "Flatten"},
      {{9, 11, 22}, "MaxUnpool"},
      {{9, 13}, "Erf MatMul MeanVarianceNormalization NonZero Sign"},
      {{9, 13, 20}, "IsNaN"},
      {{9, 16}, "Where"},
      {{9, 20, 21, 23, 24, 25}, "ConstantOfShape"},
      {{9, 22}, "Acosh Asinh Atanh Cosh EyeLike Sinh"},
      {{10}, "ConvInteger MatMulInteger QLinearConv ReverseSequence StringNormalizer"},
      {{10, 11}, "NonMaxSuppression"},
      {{10, 11, 13}, "Slice"},
      {{10, 11, 13, 18, 19}, "Resize"},
      {{10, 11, 24}, "TopK"},
      {{10, 13}, "Mod"},
      {{10, 13, 19, 21, 23, 24, 25}, "DequantizeLinear QuantizeLinear"},
      {{10, 16, 22}, "RoiAlign"},
      {{10, 20}, "IsInf"},
      {{10, 21}, "QLinearMatMul"},
      {{10, 22}, "ThresholdedRelu"},
      {{11},
       "BitShift ConcatFromSequence DynamicQuantizeLinear SequenceAt SequenceConstruct "
       "SequenceEmpty SequenceErase SequenceInsert SequenceLength Unique"},
      {{11, 12, 13}, "ArgMax ArgMin GatherND"},
      {{11, 12, 13, 18, 20}, "ReduceMax ReduceMin"},
      {{11, 13}, "DepthToSpace Gather GatherElements Hardmax LogSoftmax ReduceSum Softmax"},
      {{11, 13, 16, 18}, "ScatterElements ScatterND"},
      {{11, 13, 16, 19, 21, 23, 24, 25}, "If Loop"},
      {{11, 13, 18},
       "ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMean ReduceProd ReduceSumSquare"},
      {{11, 13, 21, 23, 24, 25}, "Squeeze Unsqueeze"},
      {{11, 14}, "CumSum"},
      {{11, 22}, "Conv ConvTranspose Det Round"},
      {{11, 24}, "SplitToSequence"},
      {{11, 27}, "Range"},
      {{12}, "Celu Einsum"},
      {{12, 13}, "SoftmaxCrossEntropyLoss"},
      {{12, 13, 22}, "NegativeLogLikelihoodLoss"},
      {{12, 16}, "GreaterOrEqual LessOrEqual"},
      {{13}, "LRN SpaceToDepth"},
      {{13, 14, 16, 19, 21, 23, 24, 25}, "Identity"},
      {{13, 15, 19, 21, 23, 24, 25}, "Shape"},
      {{13, 19, 21, 23, 24, 25}, "Size"},
      {{13, 21, 23, 24, 25}, "Transpose"},
      {{14}, "Trilu"},
      {{14, 22}, "HardSwish"},
      {{15}, "Optional"},
      {{15, 18}, "OptionalGetElement OptionalHasElement"},
      {{15, 19, 21, 23, 24, 25}, "CastLike"},
      {{15, 22}, "Bernoulli"},
      {{16, 20, 22}, "GridSample"},
      {{17},
       "BlackmanWindow HammingWindow HannWindow LayerNormalization MelWeightMatrix STFT "
       "SequenceMap"},
      {{17, 20}, "DFT"},
      {{18}, "BitwiseAnd BitwiseNot BitwiseOr BitwiseXor CenterCropPad Col2Im"},
      {{18, 21}, "GroupNormalization"},
      {{18, 22}, "Mish"},
      {{19, 22}, "DeformConv"},
      {{20}, "AffineGrid Gelu ImageDecoder RegexFullMatch StringConcat StringSplit"},
      {{22},
       "GlobalAveragePool GlobalMaxPool LpNormalization MaxRoiPool RandomNormal RandomNormalLike "
       "RandomUniform RandomUniformLike Softplus Softsign"},
      {{23}, "RMSNormalization RotaryEmbedding"},
      {{23, 24}, "Attention"},
      {{24}, "Swish TensorScatter"},
      {{26}, "BitCast CumProd"},
      {{27}, "CausalConvWithState LinearAttention"},
  };
}

}  // namespace

bool IsUnchanged(absl::string_view op, int opset, int other_opset) {
  if (opset == other_opset) return true;
  static const auto* const kByOperator = [] {
    auto* by_operator = new absl::flat_hash_map<absl::string_view, std::vector<int>>;
    for (const Revisions& row : AllRevisions()) {
      for (const absl::string_view name : absl::StrSplit(row.operators, ' '))
        (*by_operator)[name] = row.opsets;
    }
    return by_operator;
  }();
  const auto found = kByOperator->find(op);
  return found == kByOperator->end() || std::ranges::none_of(found->second, [&](int revision) {
           return (revision <= opset) != (revision <= other_opset);
         });
}

}  // namespace rwfuzz::onnx_dialect
