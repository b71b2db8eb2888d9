// Builds TensorProtos, well-formed and not, and checks what the codec makes of them.
#include "harness/abort.h"
#include "harness/self_checks/onnx_tensor_check.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const absl::string_view bytes(reinterpret_cast<const char*>(data), size);
  rwfuzz::AbortOnFailure(rwfuzz::CheckOnnxTensorCodec(bytes));
  return 0;
}
