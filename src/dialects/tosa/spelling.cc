#include "dialects/tosa/spelling.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "dialects/text/scanner.h"
#include "dialects/tosa/literals.h"
#include "dialects/tosa/operators/rows.h"

namespace rwfuzz::tosa {
namespace {

using View = absl::string_view;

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

class ParameterReader {
 public:
  ParameterReader(const OperationText& operation, ConstantLookup constant, Node& node)
      : operation_(operation), constant_(constant), node_(node), operands_(operation.operands) {}

  absl::StatusOr<std::vector<View>> Run() && {
    const View row = node_.op->name;
    // These change what is computed.
    if (!operation_.Find("quantization_info").empty() ||
        absl::StrContains(operation_.Find("nan_mode"), "IGNORE"))
      return Undetermined();
    for (const ListParameter& list : kLists) {
      if (list.row == row) RWFUZZ_RETURN_IF_ERROR(ReadList(list));
    }
    if (node_.op->FindAttribute(kAxis.name, 0) != nullptr)
      RWFUZZ_RETURN_IF_ERROR(ReadInteger(kAxis.name));
    if (row == "tosa.mul") RWFUZZ_RETURN_IF_ERROR(ReadShift());
    if (row == "tosa.pad") RWFUZZ_RETURN_IF_ERROR(ReadPadding());
    if (row == kClamp) RWFUZZ_RETURN_IF_ERROR(ReadBounds());
    while (row == "tosa.negate" && operands_.size() > 1) {
      const Tensor* zero_point = TakeConstant(1);
      if (zero_point == nullptr || zero_point->size() != 1 || zero_point->Number(0) != 0)
        return Undetermined();
    }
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

  // "array<i64: 1, 2>".
  absl::Status ReadList(const ListParameter& list) {
    Scanner scanner(operation_.Find(list.attribute));
    absl::StatusOr<Ints> numbers;
    if (scanner.TakeWord("array")) {
      const View inside = Inside(scanner.Group());
      numbers =
          ParseInts(absl::StrContains(inside, ':') ? inside.substr(inside.find(':') + 1) : "");
    } else {
      numbers = TakeList(list.attribute);
    }
    if (numbers.ok()) node_.Set(list.name, *numbers);
    return numbers.status();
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
    const DType dtype = TensorType::Parse(operation_.result_types[0])->dtype();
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
  std::vector<View> operands_;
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
  return RowName(operation.name) != operation.name ||
         (operation.name == "tosa.negate" && operation.operands.size() == 1);
}

absl::StatusOr<std::vector<View>> ReadParameters(const OperationText& operation,
                                                 ConstantLookup constant, Node& node) {
  return ParameterReader(operation, constant, node).Run();
}

Parameters SpellParameters(const Graph& graph, const Node& node) {
  const bool old = graph.version == kMlir19;
  const View row = node.op->name;
  Parameters spelled;
  std::vector<std::string> attributes;
  for (const ListParameter& list : kLists) {
    if (list.row != row) continue;
    const Ints& numbers = std::get<Ints>(node.Find(list.name)->value);
    if (old == list.is_operand_in_19) {
      spelled.operands.push_back({spelled.operands.size() + 1,
                                  Tensor::List(numbers, old ? DType::kI32 : DType::kI64), !old});
    } else {
      attributes.push_back(absl::StrCat(list.attribute, " = array<", old ? "i64" : "i32",
                                        numbers.empty() ? "" : ": ", absl::StrJoin(numbers, ", "),
                                        ">"));
    }
  }
  if (const Attribute* axis = node.Find(kAxis.name))
    attributes.push_back(absl::StrCat("axis = ", std::get<int64_t>(axis->value), " : i32"));
  if (const Attribute* bounds = node.Find("bounds"))
    attributes.push_back(BoundsText(*std::get<Literal>(bounds->value).tensor, graph.version));
  if (const Attribute* shift = node.Find("shift")) {
    const int64_t amount = std::get<int64_t>(shift->value);
    old ? attributes.push_back(absl::StrCat("shift = ", amount, " : i8"))
        : spelled.operands.push_back({2, Tensor::List({amount}, DType::kI8)});
  }
  if (row == "tosa.pad") spelled.operands.push_back({1, PaddingOf(node, old), !old});
  if (row == "tosa.negate" && !old) {
    const Tensor zero_point({graph[node.results[0]].type.dtype, {1}});
    spelled.operands = {{1, zero_point}, {2, zero_point}};
  }
  spelled.attributes = absl::StrJoin(attributes, ", ");
  return spelled;
}

}  // namespace rwfuzz::tosa
