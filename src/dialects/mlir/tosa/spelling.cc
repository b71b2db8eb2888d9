#include "dialects/mlir/tosa/spelling.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "dialects/mlir/literals.h"
#include "dialects/mlir/tosa/rows.h"
#include "dialects/text/scanner.h"

namespace rwfuzz::mlir {
namespace {

constexpr std::pair<View, View> kOldNames[] = {{"tosa.intdiv", "tosa.int_div"},
                                               {"tosa.reduce_product", "tosa.reduce_prod"}};

// A list that one version has as an attribute, and the other as an operand after the first.
struct ListParameter {
  View row;
  View name;
  View attribute;
  bool is_operand_in_19 = false;
};

constexpr ListParameter kLists[] = {{"tosa.reshape", kShapeAttribute, "new_shape"},
                                    {"tosa.slice", "start", "start"},
                                    {"tosa.slice", "size", "size"},
                                    {"tosa.tile", "multiples", "multiples"},
                                    {"tosa.transpose", "perms", "perms", true}};

// Version 22 has these as the last two operands, and 19 in the attribute quantization_info.
struct ZeroPoints {
  View row;
  View attribute;
  View names[2];
};

constexpr ZeroPoints kZeroPointsOfRows[] = {
    {"tosa.conv2d", "conv_quant", {"input_zp", "weight_zp"}},
    {"tosa.conv3d", "conv_quant", {"input_zp", "weight_zp"}},
    {"tosa.depthwise_conv2d", "conv_quant", {"input_zp", "weight_zp"}},
    {"tosa.transpose_conv2d", "conv_quant", {"input_zp", "weight_zp"}},
    {"tosa.matmul", "matmul_quant", {"a_zp", "b_zp"}},
    {"tosa.avg_pool2d", "unary_quant", {"input_zp", "output_zp"}},
    {"tosa.negate", "unary_quant", {"input_zp", "output_zp"}},
    // Here 19 has two attributes.
    {kRescale, "", {"input_zp", "output_zp"}}};

const ZeroPoints* ZeroPointsOf(View row) {
  const auto* found = std::ranges::find(kZeroPointsOfRows, row, &ZeroPoints::row);
  return found != std::end(kZeroPointsOfRows) ? found : nullptr;
}

// Both versions have these as attributes.
constexpr View kWindowLists[] = {"dilation", "kernel", "out_pad", "pad", "stride"};

class ParameterReader {
 public:
  ParameterReader(const OperationText& operation, ConstantLookup constant, Node& node)
      : operation_(operation), constant_(constant), node_(node), operands_(operation.operands) {}

  absl::StatusOr<Views> Run() && {
    const View row = node_.op->name;
    // These change what is computed.
    if (absl::StrContains(operation_.Find("nan_mode"), "IGNORE") ||
        absl::StrContains(operation_.Find("rounding_mode"), "INEXACT") ||
        operation_.Find("input_unsigned") == "true" ||
        operation_.Find("output_unsigned") == "true" ||
        (!operation_.Find("quantization_info").empty() && ZeroPointsOf(row) == nullptr))
      return Undetermined();
    if (const ZeroPoints* points = ZeroPointsOf(row))
      RWFUZZ_RETURN_IF_ERROR(ReadZeroPoints(*points));
    for (const View list : kWindowLists) {
      if (node_.op->FindAttribute(list, 0) != nullptr)
        RWFUZZ_RETURN_IF_ERROR(ReadList({row, list, list}));
    }
    if (row == kRescale) RWFUZZ_RETURN_IF_ERROR(ReadScales());
    for (const ListParameter& list : kLists) {
      if (list.row == row) RWFUZZ_RETURN_IF_ERROR(ReadList(list));
    }
    if (node_.op->FindAttribute(kAxis.name, 0) != nullptr)
      RWFUZZ_RETURN_IF_ERROR(ReadInteger(kAxis.name));
    if (row == "tosa.mul") RWFUZZ_RETURN_IF_ERROR(ReadShift());
    if (row == "tosa.pad") RWFUZZ_RETURN_IF_ERROR(ReadPadding());
    if (row == kClamp) RWFUZZ_RETURN_IF_ERROR(ReadBounds());
    return operands_;
  }

 private:
  const Tensor* TakeConstant(size_t position) {
    const Tensor* tensor = constant_(operands_[position]);
    operands_.erase(operands_.begin() + static_cast<ptrdiff_t>(position));
    return tensor;
  }

  absl::StatusOr<Ints> TakeList(View what) {
    if (operands_.size() < 2) return Invalid("its ", what, " is missing");
    const Tensor* tensor = TakeConstant(1);
    if (tensor == nullptr || !IsSigned(tensor->dtype())) return Undetermined();
    return tensor->ToInts();
  }

  absl::Status ReadList(const ListParameter& list) {
    const View array = operation_.Find(list.attribute);
    const absl::StatusOr<Ints> numbers =
        absl::StartsWith(array, "array") ? ParseArray(array) : TakeList(list.attribute);
    if (numbers.ok()) node_.Set(list.name, *numbers);
    return numbers.status();
  }

  absl::Status ReadZeroPoints(const ZeroPoints& points) {
    const bool are_operands = operands_.size() >= node_.op->operands.size() + 2;
    const View info = operation_.Find("quantization_info");
    for (const size_t i : {1, 0}) {
      const size_t at = std::min(info.find(absl::StrCat(points.names[i], " =")), info.size());
      Scanner scanner(at == info.size() ? operation_.Find(points.names[i])
                                        : info.substr(info.find('=', at) + 1));
      int64_t point = scanner.Integer().value_or(0);
      if (are_operands) {
        const Tensor* tensor = TakeConstant(operands_.size() - 1);
        if (tensor == nullptr || tensor->size() != 1 ||
            (IsFloat(tensor->dtype()) && tensor->Number(0) != 0))
          return Undetermined();
        point = IsFloat(tensor->dtype()) ? 0 : (*tensor)[0].integer();
      }
      if (point != 0) node_.Set(kZeroPoints[i].name, point);
    }
    return absl::OkStatus();
  }

  absl::Status ReadScales() {
    for (const View list : {"multiplier", "shift"})
      RWFUZZ_RETURN_IF_ERROR(ReadList({kRescale, list, list}));
    for (const View flag : {"scale32", "per_channel", "double_round"})
      node_.Set(flag, int64_t{operation_.Find(flag) == "true"});
    if (absl::StrContains(operation_.Find("rounding_mode"), "DOUBLE"))
      node_.Set("double_round", int64_t{1});
    return absl::OkStatus();
  }

  absl::Status ReadInteger(View name) {
    const std::optional<int64_t> number = Scanner(operation_.Find(name)).Integer();
    if (!number) return Invalid("its ", name, " is missing");
    node_.Set(name, *number);
    return absl::OkStatus();
  }

  absl::Status ReadShift() {
    if (operands_.size() < 3) return ReadInteger("shift");
    const Tensor* shift = TakeConstant(2);
    if (shift == nullptr || shift->size() != 1) return Undetermined();
    node_.Set("shift", (*shift)[0].integer());
    return absl::OkStatus();
  }

  absl::Status ReadPadding() {
    RWFUZZ_ASSIGN_OR_RETURN(const Ints amounts, TakeList("padding"));
    Ints sides[2];
    for (size_t i = 0; i < amounts.size(); ++i) sides[i % 2].push_back(amounts[i]);
    node_.Set("low", sides[0]);
    node_.Set("high", sides[1]);
    return absl::OkStatus();
  }

  // Version 19 has bounds of i64 and f32 for every type. One past the type's range changes nothing.
  absl::Status ReadBounds() {
    const DType dtype = SpelledType::ParseTensor(operation_.result_types[0])->dtype();
    const bool typed = !operation_.Find("min_val").empty();
    const DType spelled = typed ? dtype : IsFloat(dtype) ? DType::kF32 : DType::kI64;
    Tensor bounds({dtype, {2}});
    for (const int64_t side : {0, 1}) {
      const std::string name = absl::StrCat(side == 0 ? "min" : "max", typed            ? "_val"
                                                                       : IsFloat(dtype) ? "_fp"
                                                                                        : "_int");
      const std::optional<Element> bound = ParseNumber(spelled, operation_.Find(name));
      if (!bound) return Invalid("its ", name, " is no ", Name(spelled));
      bounds[side] = spelled == dtype ? *bound : ElementOf(dtype, ToDouble(spelled, *bound));
    }
    node_.Set("bounds", Literal{Share(std::move(bounds))});
    return absl::OkStatus();
  }

  const OperationText& operation_;
  ConstantLookup constant_;
  Node& node_;
  Views operands_;
};

std::string BoundsText(const Tensor& bounds, int version) {
  const auto pair = [](const Tensor& two, View suffix) {
    const std::string type = ElementText(two.dtype());
    return absl::StrCat("min", suffix, " = ", NumberText(two.dtype(), two[0]), " : ", type, ", max",
                        suffix, " = ", NumberText(two.dtype(), two[1]), " : ", type);
  };
  if (version != kMlir19) return pair(bounds, "_val");
  return absl::StrCat(pair(bounds.As(DType::kI64), "_int"), ", ",
                      pair(bounds.As(DType::kF32), "_fp"));
}

Tensor PaddingOf(const Node& node, bool as_matrix) {
  Ints amounts;
  const auto side = [&](View name) -> const Ints& {
    return std::get<Ints>(node.Find(name)->value);
  };
  for (size_t axis = 0; axis < side("low").size(); ++axis)
    amounts.insert(amounts.end(), {side("low")[axis], side("high")[axis]});
  const Tensor list = Tensor::List(amounts);
  return as_matrix ? list.Resized({std::ssize(amounts) / 2, 2}) : list;
}

std::string ArrayText(View name, View element, IntSpan numbers) {
  return absl::StrCat(name, " = array<", element, numbers.empty() ? "" : ": ",
                      absl::StrJoin(numbers, ", "), ">");
}

class ParameterWriter {
 public:
  ParameterWriter(const Graph& graph, const Node& node)
      : graph_(graph), node_(node), old_(graph.version == kMlir19) {}

  Parameters Run() && {
    const View row = node_.op->name;
    for (const ListParameter& list : kLists) {
      if (list.row != row) continue;
      if (old_ == list.is_operand_in_19) {
        AddOperand(Tensor::List(ListNamed(list.name), old_ ? DType::kI32 : DType::kI64), !old_);
      } else {
        attributes_.push_back(
            ArrayText(list.attribute, old_ ? "i64" : "i32", ListNamed(list.name)));
      }
    }
    if (node_.Find(kAxis.name) != nullptr)
      attributes_.push_back(absl::StrCat("axis = ", Number(kAxis.name), " : i32"));
    if (const Attribute* bounds = node_.Find("bounds"))
      attributes_.push_back(BoundsText(*std::get<Literal>(bounds->value).tensor, graph_.version));
    if (row == "tosa.mul")
      old_ ? attributes_.push_back(absl::StrCat("shift = ", Number("shift"), " : i8"))
           : AddOperand(Tensor::List({Number("shift")}, DType::kI8));
    if (row == "tosa.pad") operands_.push_back({1, PaddingOf(node_, old_), !old_});
    if (node_.Find("stride") != nullptr) AddWindow();
    if (row == kRescale) AddScales();
    if (const ZeroPoints* points = ZeroPointsOf(row)) AddZeroPoints(*points);
    return {std::move(operands_), absl::StrJoin(attributes_, ", ")};
  }

 private:
  const Ints& ListNamed(View name) const { return std::get<Ints>(node_.Find(name)->value); }

  int64_t Number(View name) const {
    const Attribute* attribute = node_.Find(name);
    return attribute != nullptr ? std::get<int64_t>(attribute->value) : 0;
  }

  DType input_dtype() const { return graph_[node_.operands[0].value].type.dtype; }

  void AddOperand(Tensor elements, bool is_shape = false) {
    operands_.push_back({node_.operands.size() + operands_.size(), std::move(elements), is_shape});
  }

  void AddWindow() {
    for (const View list : kWindowLists) {
      if (node_.Find(list) != nullptr)
        attributes_.push_back(ArrayText(list, "i64", ListNamed(list)));
    }
    if (old_ && node_.Find("out_pad") != nullptr)
      attributes_.push_back(ArrayText("out_shape", "i64", graph_[node_.results[0]].type.shape));
    if (node_.op->name == "tosa.avg_pool2d" || (!old_ && node_.operands.size() > 1))
      attributes_.emplace_back(IsFloat(input_dtype()) ? "acc_type = f32" : "acc_type = i32");
  }

  void AddScales() {
    const auto add_flag = [&](View name) {
      attributes_.push_back(absl::StrCat(name, " = ", Number(name) != 0 ? "true" : "false"));
    };
    add_flag("scale32");
    add_flag("per_channel");
    if (old_) {
      add_flag("double_round");
      attributes_.insert(attributes_.end(),
                         {ArrayText("multiplier", "i32", ListNamed("multiplier")),
                          ArrayText("shift", "i8", ListNamed("shift"))});
      return;
    }
    add_flag("input_unsigned");
    add_flag("output_unsigned");
    attributes_.push_back(absl::StrCat(
        "rounding_mode = ", Number("double_round") != 0 ? "DOUBLE" : "SINGLE", "_ROUND"));
    AddOperand(
        Tensor::List(ListNamed("multiplier"), Number("scale32") != 0 ? DType::kI32 : DType::kI16));
    AddOperand(Tensor::List(ListNamed("shift"), DType::kI8));
  }

  void AddZeroPoints(const ZeroPoints& points) {
    std::vector<std::string> entries;
    for (const size_t i : {0, 1}) {
      const int64_t point = Number(kZeroPoints[i].name);
      const DType dtype =
          i == 1 && points.row == kRescale ? graph_[node_.results[0]].type.dtype : input_dtype();
      if (!old_) AddOperand(Tensor({dtype, {1}}, ElementOf(dtype, static_cast<double>(point))));
      entries.push_back(
          absl::StrCat(points.names[i], " = ", point, points.attribute.empty() ? " : i32" : ""));
    }
    if (!old_ || (!points.attribute.empty() && input_dtype() != DType::kI8)) return;
    const std::string list = absl::StrJoin(entries, ", ");
    attributes_.push_back(
        points.attribute.empty()
            ? list
            : absl::StrCat("quantization_info = #tosa.", points.attribute, "<", list, ">"));
  }

  const Graph& graph_;
  const Node& node_;
  const bool old_;
  std::vector<ParameterOperand> operands_;
  std::vector<std::string> attributes_;
};

}  // namespace

View RowName(View operation) {
  const auto* names = std::ranges::find(kOldNames, operation, &std::pair<View, View>::second);
  return names != std::end(kOldNames) ? names->first : operation;
}

View OperationName(View row, int version) {
  const auto* names = std::ranges::find(kOldNames, row, &std::pair<View, View>::first);
  return names != std::end(kOldNames) && version == kMlir19 ? names->second : row;
}

View ConstantAttribute(int version) { return version == kMlir19 ? "value" : "values"; }

bool IsSpelledAs19(const OperationText& operation) {
  if (!absl::StartsWith(operation.name, "tosa.")) return false;
  for (const View attribute : {"value", "new_shape", "start", "multiples", "min_int", "shift"}) {
    if (!operation.Find(attribute).empty()) return true;
  }
  const size_t data_operands = absl::StrContains(operation.name, "conv") ? 3 : 2;
  return RowName(operation.name) != operation.name ||
         (ZeroPointsOf(operation.name) != nullptr && operation.operands.size() <= data_operands);
}

absl::StatusOr<Views> ReadParameters(const OperationText& operation, ConstantLookup constant,
                                     Node& node) {
  return ParameterReader(operation, constant, node).Run();
}

Parameters SpellParameters(const Graph& graph, const Node& node) {
  return ParameterWriter(graph, node).Run();
}

}  // namespace rwfuzz::mlir
