// Makes a rewriter a libFuzzer target, with rwfuzz's mutators and oracles.
#pragma once

#include "generate/generator.h"
#include "rewriters/rewriter.h"

namespace rwfuzz {

class Fuzzer {
 public:
  explicit Fuzzer(Rewriter rewriter);

  // Reads --defect=NAME, and adds a default -timeout. With --serve it works for rwfuzz and never
  // returns.
  void Initialize(int& argc, char**& argv);

  // Aborts on a finding. Returns -1 for what is no valid program, to keep it out of the corpus.
  int TestOneInput(absl::Span<const uint8_t> input) const;
  size_t Mutate(uint8_t* data, size_t size, size_t max_size, unsigned seed) const;
  size_t CrossOver(absl::Span<const uint8_t> first, absl::Span<const uint8_t> second,
                   absl::Span<uint8_t> out, unsigned seed) const;

 private:
  absl::StatusOr<Graph> Read(absl::Span<const uint8_t> input) const;
  // The size of the first program from `make` that fits into `out`, or 0.
  size_t Emit(absl::Span<uint8_t> out, unsigned seed,
              absl::FunctionRef<Graph(Generator&)> make) const;

  Rewriter rewriter_;
  Vocabulary vocabulary_;
  std::vector<Motif> motifs_;
  std::string defect_;
  std::string default_timeout_ = "-timeout=10";
  std::vector<char*> arguments_;
};

// Prints the line that gives a failure its identity in ClusterFuzz, and aborts.
[[noreturn]] void AbortWithFailure(absl::string_view identity, absl::string_view evidence);
void AbortOnFailure(const absl::Status& status);

}  // namespace rwfuzz

#define RWFUZZ_FUZZER(rewriter)                                                                  \
  static ::rwfuzz::Fuzzer& RwfuzzFuzzer() {                                                      \
    static auto* const fuzzer = new ::rwfuzz::Fuzzer(rewriter);                                  \
    return *fuzzer;                                                                              \
  }                                                                                              \
  extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {                                 \
    RwfuzzFuzzer().Initialize(*argc, *argv);                                                     \
    return 0;                                                                                    \
  }                                                                                              \
  extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {                      \
    return RwfuzzFuzzer().TestOneInput({data, size});                                            \
  }                                                                                              \
  extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,         \
                                            unsigned seed) {                                     \
    return RwfuzzFuzzer().Mutate(data, size, max_size, seed);                                    \
  }                                                                                              \
  extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* first, size_t first_size,           \
                                              const uint8_t* second, size_t second_size,         \
                                              uint8_t* out, size_t max_size, unsigned seed) {    \
    return RwfuzzFuzzer().CrossOver({first, first_size}, {second, second_size}, {out, max_size}, \
                                    seed);                                                       \
  }
