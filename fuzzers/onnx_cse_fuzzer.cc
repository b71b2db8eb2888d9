// Mutates ONNX graphs, runs the reference CSE on them, and judges the result.
// Pass --defect=NAME to turn on one of its defects.
#include "rewriters/onnx_cse.h"
#include "rwfuzz/rwfuzz.h"

RWFUZZ_FUZZER(rwfuzz::OnnxCse())
