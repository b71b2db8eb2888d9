// A rewriter that goes wrong in each way that only a process of its own can survive.
#include "faulty/rewriter.h"
#include "rwfuzz/rwfuzz.h"

RWFUZZ_FUZZER(rwfuzz::test::FaultyRewriter())
