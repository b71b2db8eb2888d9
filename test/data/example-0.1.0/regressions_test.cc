#include "pass.h"
#include "rwfuzz/gtest.h"

RWFUZZ_REGRESSION_TESTS(Regressions, "regressions",
                        {.name = "merge-transposes", .rewrite = MergeTransposes, .exact = true});
