// Programs as short native text.
#pragma once

#include <stdexcept>

#include "dialects/onnx/dialect.h"

namespace rwfuzz::test {

// Fails the test on an error.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

// `graph` is ONNX text without the header.
std::string OnnxText(absl::string_view graph, int opset = 17);
Graph Onnx(absl::string_view graph, int opset = 17);
std::string Bytes(const Graph& graph);
// The nodes as text, joined by "; ".
std::string Body(const Graph& graph);

Tensor Floats(Shape shape, std::initializer_list<double> numbers);

}  // namespace rwfuzz::test
