// What ONNX Runtime documents about its 8-bit matrix products, and so no fault:
// - A model that dequantizes, multiplies by float weights and quantizes again asks for its weights
//   to be rounded to 8 bits.
// - x86 processors without VNNI add pairs of products in 16 bits, which signed weights of more than
//   7 bits can saturate.
#pragma once

#include "graph/interpreter.h"

namespace rwfuzz::ort {

// Gives such products. Empty if the graph has no 8-bit product.
UnjudgedNodes ApproximatedProducts(const Graph& graph);

}  // namespace rwfuzz::ort
