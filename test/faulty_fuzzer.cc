// A rewriter that goes wrong in each way that only a process of its own can survive.
#include "faulty/rewriter.h"
#include "targets/in_process/fuzzer.h"

RWFUZZ_FUZZER(rwfuzz::test::FaultyRewriter())
