#include "pass.h"
#include "rwfuzz/rwfuzz.h"

RWFUZZ_FUZZER({.name = "merge-transposes",
               .dialect = "onnx",
               .rewrite = MergeTransposes,
               .exact = true,
               .idempotent = true})
