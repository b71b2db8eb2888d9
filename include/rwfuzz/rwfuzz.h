// Makes a rewriter a libFuzzer target, with rwfuzz's mutators and oracles:
//
//   RWFUZZ_FUZZER({.name = "my-pass", .dialect = "onnx", .rewrite = MyPass})
//
// Build it with rwfuzz_add_fuzzer in CMake.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rwfuzz/rewriter.h"

// For the macro alone.
namespace rwfuzz::internal {

class Fuzzer;

Fuzzer* StartFuzzer(Rewriter rewriter, int* argc, char*** argv);
int TestOneInput(Fuzzer& fuzzer, const uint8_t* data, size_t size);
size_t Mutate(Fuzzer& fuzzer, uint8_t* data, size_t size, size_t max_size, unsigned seed);
size_t CrossOver(Fuzzer& fuzzer, const uint8_t* first, size_t first_size, const uint8_t* second,
                 size_t second_size, uint8_t* out, size_t max_size, unsigned seed);

}  // namespace rwfuzz::internal

#define RWFUZZ_FUZZER(...)                                                                       \
  static ::rwfuzz::internal::Fuzzer* rwfuzz_fuzzer;                                              \
  extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {                                 \
    rwfuzz_fuzzer = ::rwfuzz::internal::StartFuzzer(__VA_ARGS__, argc, argv);                    \
    return 0;                                                                                    \
  }                                                                                              \
  extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {                      \
    return ::rwfuzz::internal::TestOneInput(*rwfuzz_fuzzer, data, size);                         \
  }                                                                                              \
  extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,         \
                                            unsigned seed) {                                     \
    return ::rwfuzz::internal::Mutate(*rwfuzz_fuzzer, data, size, max_size, seed);               \
  }                                                                                              \
  extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,           \
                                              const uint8_t* second, size_t second_size,         \
                                              uint8_t* out, size_t max_size, unsigned seed) {    \
    return ::rwfuzz::internal::CrossOver(*rwfuzz_fuzzer, first, first_size, second, second_size, \
                                         out, max_size, seed);                                   \
  }
