// What rwfuzz keeps in a model's metadata, so that the file alone repeats a verdict: the seed, the
// sizes of symbolic dimensions, and stored input values.
#pragma once

#include <map>

#include "graph/dialect.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

struct Metadata {
  uint64_t seed = 0;
  std::map<std::string, Shape> shapes;
  NamedTensors inputs;
};

// Removes the entries that it reads.
absl::StatusOr<Metadata> TakeMetadata(onnx::ModelProto& model);
void AddMetadata(const Graph& graph, StoredInputs stored, onnx::ModelProto& model);

}  // namespace rwfuzz::onnx_dialect
