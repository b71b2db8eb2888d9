// Mutates ONNX graphs, runs the reference TopK folding on them, and judges the result.
// Pass --defect=NAME to turn on one of its defects.
#include "rewriters/onnx_topk_folding.h"
#include "rwfuzz/rwfuzz.h"

RWFUZZ_FUZZER(rwfuzz::OnnxTopKFolding())
