// Programs as short native text.
#pragma once

#include <stdexcept>

#include "dialects/onnx/dialect.h"
#include "oracle/verdict.h"
#include "rwfuzz/rewriter.h"

namespace rwfuzz::test {

// Fails the test on an error.
template <typename T>
T Must(absl::StatusOr<T> result) {
  if (!result.ok()) throw std::runtime_error(result.status().ToString());
  return *std::move(result);
}

// `graph` is ONNX text without the header. It may use the domains "own" and "ai.onnx.ml".
std::string OnnxText(absl::string_view graph, int opset = 17);
Graph Onnx(absl::string_view graph, int opset = 17);
std::string Bytes(const Graph& graph);
// The nodes as text, joined by "; ".
std::string Body(const Graph& graph);

Tensor Floats(Shape shape, std::initializer_list<double> numbers);

// Without its own bytes, so that a test may change it.
Graph LoadOne(const Dialect& dialect, const Path& file);
Graph MotifNamed(const Dialect& dialect, absl::string_view name);
// The observed outputs on the stored inputs, joined by "; ". An undefined element is "?".
std::string Results(const Graph& graph);
// `count` programs as a search makes them, each from earlier ones.
std::vector<Graph> Evolved(const Dialect& dialect, VersionRange versions, size_t count,
                           std::vector<Graph> seeds = {});

Verdict VerdictOn(const Rewriter& rewriter, const Graph& graph);

struct Rewritten {
  std::string text;
  std::vector<std::string> rules;
};
// Also expects every oracle to pass.
Rewritten RewriteWith(const Rewriter& rewriter, const Graph& graph);

}  // namespace rwfuzz::test
