#include "targets/python.h"

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"

namespace rwfuzz {

// Generated from checking.py and worker/server.py.
absl::Span<const EmbeddedFile> CheckingScripts();
absl::Span<const EmbeddedFile> WorkerScripts();

std::string Script(absl::Span<const EmbeddedFile> scripts, absl::string_view name) {
  std::string script(std::ranges::find(scripts, name, &EmbeddedFile::name)->contents);
  for (const absl::Span<const EmbeddedFile> modules :
       {scripts, CheckingScripts(), WorkerScripts()}) {
    for (const EmbeddedFile& module : modules) {
      const size_t at =
          script.find(absl::StrCat("\nfrom ", absl::StripSuffix(module.name, ".py"), " import "));
      if (at != std::string::npos)
        script.replace(at + 1, script.find('\n', at + 1) - at, std::string(module.contents));
    }
  }
  return script;
}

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
