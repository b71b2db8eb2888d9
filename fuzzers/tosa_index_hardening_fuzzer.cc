// Mutates TOSA functions, runs the reference index hardening on them, and judges the result.
// Pass --defect=NAME to turn on one of its defects.
#include "rewriters/tosa_index_hardening.h"
#include "rwfuzz/rwfuzz.h"

RWFUZZ_FUZZER(rwfuzz::TosaIndexHardening())
