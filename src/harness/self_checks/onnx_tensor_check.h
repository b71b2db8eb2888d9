#pragma once

#include "base/status.h"

namespace rwfuzz {

// Builds a TensorProto from the choices in `bytes`, without the codec's own encoder. A well-formed
// one must decode to the same values in every encoding, and a damaged one must get an error.
absl::Status CheckOnnxTensorCodec(absl::string_view bytes);

}  // namespace rwfuzz
