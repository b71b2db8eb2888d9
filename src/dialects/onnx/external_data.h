#pragma once

#include "base/files.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_dialect {

// The location of values that a text has left out. ONNX looks for no file behind a '#'.
inline constexpr char kValuesLeftOut[] = "#values-left-out-of-the-text";

// Keeps the tensor's name and type.
void LeaveValuesOut(onnx::TensorProto& tensor);

// Moves the payloads that lie in other files into the model, so that every program derived from it
// stands alone. Their locations are relative to `folder`. Reads nothing outside it and
// `real_folder`, which may be empty, not even through a link.
absl::Status InlineExternalData(const Path& folder, const Path& real_folder,
                                onnx::ModelProto& model);

}  // namespace rwfuzz::onnx_dialect
