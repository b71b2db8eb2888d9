#include "targets/python.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace rwfuzz {

std::string NumpyName(DType dtype) {
  if (dtype == DType::kBool) return "bool";
  if (dtype == DType::kBF16) return "bfloat16";
  return absl::StrCat(IsFloat(dtype)    ? "float"
                      : IsSigned(dtype) ? "int"
                                        : "uint",
                      8 * ByteWidth(dtype));
}

Json DescribeForScript(const Tensor& tensor, bool with_tolerance) {
  // An expected value is a double, which its own type would round.
  const DType printed = with_tolerance && IsFloat(tensor.dtype()) ? DType::kF64 : tensor.dtype();
  const auto list = [&](auto print) {
    return absl::StrJoin(tensor, ", ",
                         [&](std::string* out, const Element& element) { *out += print(element); });
  };
  Json json = {
      {"dtype", NumpyName(tensor.dtype())},
      {"shape", std::vector(tensor.shape().begin(), tensor.shape().end())},
      {"values", list([&](const Element& element) { return ToString(printed, element); })}};
  if (with_tolerance) {
    json["tolerance"] =
        list([](const Element& element) { return absl::StrFormat("%.6g", element.error); });
  }
  return json;
}

std::string WithCase(absl::string_view script, const Json& data) {
  return absl::StrReplaceAll(script, {{"CASE: dict[str, Any] = {}\n",
                                       absl::StrCat("CASE: dict[str, Any] = ", Dump(data, 4))}});
}

}  // namespace rwfuzz
