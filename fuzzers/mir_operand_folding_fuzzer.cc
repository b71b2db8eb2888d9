// Mutates MIR functions, runs the reference operand folding on them, and judges the result.
// Pass --defect=NAME to turn on one of its defects.
#include "rewriters/mir_operand_folding.h"
#include "rwfuzz/rwfuzz.h"

RWFUZZ_FUZZER(rwfuzz::MirOperandFolding())
