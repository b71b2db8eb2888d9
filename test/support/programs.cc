#include "programs.h"

#include <algorithm>

#include "absl/strings/str_replace.h"

namespace rwfuzz::test {

std::string OnnxText(absl::string_view graph, int opset) {
  return absl::StrCat("<ir_version: ", opset < 19 ? 8 : 10, R"(, opset_import: ["" : )", opset,
                      "]>\n", graph);
}

Graph Onnx(absl::string_view graph, int opset) {
  return Must(OnnxDialect().Read(OnnxText(graph, opset), {}));
}

std::string Bytes(const Graph& graph) { return OnnxDialect().Write(graph, StoredInputs::kAll); }

std::string Body(const Graph& graph) {
  const std::string text = OnnxDialect().Print(graph);
  const size_t start = text.find("\n{\n  ") + 5;
  return absl::StrReplaceAll(text.substr(start, text.rfind("\n}") - start), {{"\n  ", "; "}});
}

Tensor Floats(Shape shape, std::initializer_list<double> numbers) {
  Tensor tensor({DType::kF32, std::move(shape)});
  std::ranges::transform(numbers, tensor.begin(),
                         [](double number) { return ElementOf(DType::kF32, number); });
  return tensor;
}

}  // namespace rwfuzz::test
