#pragma once

#include "base/files.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// Moves the payloads that lie in other files into the graph, so that every program derived from it
// stands alone. Reads nothing outside `folder`, not even through a link.
absl::Status InlineExternalData(const Path& folder, onnx::GraphProto& graph);

}  // namespace rwfuzz::onnx_dialect
