#pragma once

#include "graph/dialect.h"

namespace rwfuzz::onnx_dialect {

// Takes a serialized ModelProto, or ONNX's text syntax.
absl::StatusOr<Graph> ReadModel(absl::string_view program, const ReadOptions& options);

// The key under which a stored input value without a name goes by its position.
inline std::string PositionalKey(int position) { return absl::StrCat("#", position); }

}  // namespace rwfuzz::onnx_dialect
