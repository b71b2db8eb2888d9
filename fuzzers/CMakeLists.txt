set(src "${PROJECT_SOURCE_DIR}/src")

rwfuzz_fuzzer(onnx_cse_fuzzer UNDER_TEST ${src}/rewriters/onnx_cse/*.cc LINKS rwfuzz_targets)
rwfuzz_fuzzer(onnx_tensor_fuzzer BYTES LINKS rwfuzz_targets
              UNDER_TEST ${src}/dialects/onnx/tensor_proto.cc ${src}/tensor/element.cc
                         ${src}/tensor/tensor.cc)
rwfuzz_fuzzer(onnx_reader_fuzzer BYTES LINKS rwfuzz_targets
              UNDER_TEST ${src}/dialects/onnx/*er.cc ${src}/dialects/onnx/*_proto.cc
                         ${src}/dialects/onnx/metadata.cc ${src}/dialects/onnx/operators/*.cc
                         ${src}/graph/binding.cc ${src}/graph/verifier.cc)
