// What rwfuzz keeps in a model's metadata, so that the file alone repeats a verdict: the seed, the
// sizes of symbolic dimensions, the lengths of sequences, and stored input values.
#pragma once

#include <map>

#include "graph/dialect.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// Where nothing says how long an input sequence is.
inline constexpr int32_t kUsualLength = 3;

struct Metadata {
  uint64_t seed = 0;
  std::map<std::string, Shape> shapes;
  std::map<std::string, int32_t> lengths;
  NamedTensors inputs;
};

// Removes the entries that it reads.
absl::StatusOr<Metadata> TakeMetadata(onnx::ModelProto& model);
void AddMetadata(const Graph& graph, StoredInputs stored, onnx::ModelProto& model);

}  // namespace rwfuzz::onnx_dialect
