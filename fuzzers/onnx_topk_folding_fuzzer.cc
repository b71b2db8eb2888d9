// Mutates ONNX graphs, runs the reference TopK folding on them, and judges the result.
// Pass --defect=NAME to turn on one of its defects.
#include "rewriters/onnx_topk_folding.h"
#include "targets/in_process/fuzzer.h"

RWFUZZ_FUZZER(rwfuzz::OnnxTopKFolding())
