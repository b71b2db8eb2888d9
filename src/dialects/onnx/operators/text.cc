// Operators on strings, and the lookup of labels.
#include <climits>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "dialects/onnx/operators/rows.h"
#include "dialects/onnx/tensor_encoding.h"
#include "tensor/kernels/elementwise.h"
#include "tensor/strings.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Each string that is ever made is kept, and a loop may double one in every trip.
constexpr size_t kLongestString = 1 << 10;

Inferred InferStringConcat(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(Shape shape, Broadcast(node.shape(0), node.shape(1)));
  return One(DType::kString, std::move(shape));
}

void EvalStringConcat(Evaluation& e) {
  kernels::Zip(e.operand(0), e.operand(1), e.result(), [&](const Element& a, const Element& b) {
    const std::string both = absl::StrCat(TextOf(a), TextOf(b));
    return a.exact() && b.exact() && both.size() <= kLongestString ? TextElement(both)
                                                                   : Element::Unknown();
  });
}

Inferred InferStringSplit(const NodeView& node) {
  if (node.Int("maxsplit", 1) < 1 || node.Int("maxsplit", 1) > kMaxEvaluatedElements)
    return Undetermined();
  return ResultTypes{OpenType(DType::kString, node.rank(0) + 1), {DType::kI64, node.shape(0)}};
}

void DrawStringSplit(Draft& d) {
  d.Take({.max_rank = 3, .nonempty = true});
  d.MaybeSet("delimiter", d.random().Pick<std::string>({" ", ",", "b"}));
  if (d.Percent(30)) d.Set("maxsplit", 1);
  d.SetResultCount(2);
}

std::vector<std::string> PiecesOf(const Evaluation& e, absl::string_view text) {
  const auto most = static_cast<int>(e.Int("maxsplit", INT_MAX));
  if (const std::string delimiter = e.Text("delimiter", ""); !delimiter.empty())
    return absl::StrSplit(text, absl::MaxSplits(delimiter, most));
  std::vector<std::string> pieces;
  for (text = absl::StripAsciiWhitespace(text); !text.empty();) {
    pieces.emplace_back(std::ssize(pieces) < most ? text.substr(0, text.find_first_of(" \t\n\r"))
                                                  : text);
    text = absl::StripLeadingAsciiWhitespace(text.substr(pieces.back().size()));
  }
  return pieces;
}

void EvalStringSplit(Evaluation& e) {
  std::vector<std::vector<std::string>> rows;
  int64_t longest = 0;
  for (const Element& text : e.operand(0)) {
    // Runtimes differ on whether an empty string has one piece or none.
    if (!text.exact() || (e.bounded() && text.bits == 0 && !e.Text("delimiter", "").empty()))
      return e.Leave();
    rows.push_back(PiecesOf(e, TextOf(text)));
    e.result(1)[std::ssize(rows) - 1] = Element::Integer(std::ssize(rows.back()));
    longest = std::max(longest, std::ssize(rows.back()));
  }
  Shape shape = e.shape(0);
  shape.push_back(longest);
  if (ElementCount(shape) > kMaxEvaluatedElements) return e.Decline();
  e.result() = Tensor::Tabulated({DType::kString, shape}, [&](int64_t i) {
    return i % longest < std::ssize(rows[i / longest]) ? TextElement(rows[i / longest][i % longest])
                                                       : Element();
  });
}

// The keys or the values, in whichever attribute they are.
absl::StatusOr<Tensor> LabelsIn(const NodeView& node, absl::string_view side) {
  std::vector<Tensor> found;
  for (const Attribute& attribute : node.attributes()) {
    if (absl::StartsWith(attribute.name, side)) found.push_back(TensorOf(attribute.value));
  }
  if (found.size() != 1 || found[0].rank() != 1) return Invalid("it needs one list of ", side);
  return found[0];
}

absl::StatusOr<Element> DefaultLabel(const NodeView& node, DType dtype) {
  if (const auto* given = node.Find<Literal>("default_tensor")) {
    if (given->tensor->type() != Type{dtype, {1}})
      return Invalid("default_tensor must be one value");
    return (*given->tensor)[0];
  }
  if (dtype == DType::kString) return TextElement(node.Text("default_string", "_Unused"));
  if (dtype == DType::kF32 || dtype == DType::kF64)
    return Element::Real(dtype == DType::kF32 ? node.Get("default_float", -0.0) : -0.0);
  return Element::Integer(dtype == DType::kI64 ? node.Int("default_int64", -1) : -1);
}

Inferred InferLabelEncoder(const NodeView& node) {
  RWFUZZ_ASSIGN_OR_RETURN(const Tensor keys, LabelsIn(node, "keys"));
  RWFUZZ_ASSIGN_OR_RETURN(const Tensor values, LabelsIn(node, "values"));
  if (keys.dtype() != node.dtype(0) || keys.size() != values.size())
    return Invalid("the keys do not fit the input and the values");
  RWFUZZ_RETURN_IF_ERROR(CheckResultType(node, values.dtype()));
  RWFUZZ_RETURN_IF_ERROR(DefaultLabel(node, values.dtype()).status());
  std::set<uint64_t> distinct;
  for (const Element& key : keys)
    distinct.insert(IsFloat(keys.dtype()) && key.real() == 0 ? 0 : key.bits);
  // Its versions differ on which of two equal keys wins.
  if (keys.size() == 0 || std::ssize(distinct) < keys.size()) return Undetermined();
  return One(values.dtype(), node.shape(0));
}

void DrawLabels(Draft& d, absl::string_view side, DType dtype, const Ints& numbers) {
  const absl::string_view words[] = {"", "a", "b", "ab", "1"};
  const Tensor labels = Tensor::Tabulated({dtype, {std::ssize(numbers)}}, [&](int64_t i) {
    return dtype == DType::kString ? TextElement(words[numbers[i]])
                                   : ElementOf(dtype, static_cast<double>(numbers[i]));
  });
  if (side == "default" && d.Percent(40))
    return d.Set("default_tensor", Literal{Share(labels), kTypedField});
  if (side != "default" && d.Percent(20))
    return d.Set(absl::StrCat(side, "_tensor"), Literal{Share(labels), kTypedField});
  const std::string name = absl::StrCat(side,
                                        dtype == DType::kString ? "_string"
                                        : IsFloat(dtype)        ? "_float"
                                                                : "_int64",
                                        side == "default" ? "" : "s");
  d.Set(name, AsAttribute(labels, d.op().FindAttribute(name, d.version())->kind));
}

void DrawLabelEncoder(Draft& d) {
  constexpr TypeSet kListed = {DType::kI64, DType::kF32, DType::kString};
  const DType from = d.Take({.types = kListed}).dtype;
  const DType to = d.random().Pick({DType::kI64, DType::kF32, DType::kString});
  Ints keys = Iota(5);
  d.random().Shuffle(keys);
  keys.resize(d.random().Between(1, 3));
  DrawLabels(d, "keys", from, keys);
  for (int64_t& value : keys) value = d.random().Between(0, 4);
  DrawLabels(d, "values", to, keys);
  if (d.Percent(70)) DrawLabels(d, "default", to, {d.random().Between(0, 4)});
}

void EvalLabelEncoder(Evaluation& e) {
  const Tensor keys = *LabelsIn(e, "keys");
  const Tensor values = *LabelsIn(e, "values");
  const Element otherwise = *DefaultLabel(e, values.dtype());
  if (!e.Afford(static_cast<double>(keys.size()) * static_cast<double>(e.result().size()))) return;
  kernels::Map(e.operand(0), e.result(), [&](const Element& x) {
    Element label = otherwise;
    for (int64_t i = 0; i < keys.size(); ++i)
      label = Select(SameValue(keys.dtype(), x, keys[i]) && x.exact() ? Element::Bool(true)
                                                                      : e.math().Equal(x, keys[i]),
                     values[i], label);
    return e.MathIn(values.dtype()).Load(label);
  });
}

}  // namespace

Rows TextRows() {
  return {
      {.name = "StringConcat",
       .since = 20,
       .operands = {kShared, kShared},
       .types = DType::kString,
       .infer = InferStringConcat,
       .draw = [](Draft& d) { d.TakeBroadcastable(d.Take({})); },
       .eval = EvalStringConcat},
      {.name = "StringSplit",
       .since = 20,
       .operands = {kShared},
       .types = DType::kString,
       .attributes = {TextAttribute("delimiter"), IntAttribute("maxsplit")},
       .required_results = 2,
       .infer = InferStringSplit,
       .draw = DrawStringSplit,
       .eval = EvalStringSplit},
      {.name = "ai.onnx.ml.LabelEncoder",
       .operands = {kShared},
       .types = kIndexTypes | TypeSet{DType::kI16, DType::kF32, DType::kF64, DType::kString},
       .attributes = {IntsAttribute("keys_int64s"), RealsAttribute("keys_floats"),
                      TextsAttribute("keys_strings"), TensorAttribute("keys_tensor"),
                      IntsAttribute("values_int64s"), RealsAttribute("values_floats"),
                      TextsAttribute("values_strings"), TensorAttribute("values_tensor"),
                      IntAttribute("default_int64"), RealAttribute("default_float"),
                      TextAttribute("default_string"), TensorAttribute("default_tensor")},
       .infer = InferLabelEncoder,
       .draw = DrawLabelEncoder,
       .eval = EvalLabelEncoder},
  };
}

}  // namespace rwfuzz::onnx_dialect
