// Mutates HLO modules, runs the reference norm fusion on them, and judges the result.
// Pass --defect=NAME to turn on one of its defects.
#include "rewriters/hlo_norm_fusion.h"
#include "rwfuzz/rwfuzz.h"

RWFUZZ_FUZZER(rwfuzz::HloNormFusion())
