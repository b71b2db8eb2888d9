// Replays a folder of regressions under GoogleTest, with one test for each program:
//
//   RWFUZZ_REGRESSION_TESTS(MyPassRegressions, "regressions", MyRewriter());
//
// Each runs in a child process, so that a crash or a hang fails that test alone. A folder without
// programs fails too.
#pragma once

#include <gtest/gtest.h>

#include "rwfuzz/replay.h"

#define RWFUZZ_REGRESSION_TESTS(Suite, folder, ...)                                  \
  class Suite : public ::testing::TestWithParam<::rwfuzz::internal::Regression> {};  \
  TEST_P(Suite, ShowsNoFinding) {                                                    \
    const ::rwfuzz::Rewriter rewriter = __VA_ARGS__;                                 \
    EXPECT_EXIT(::rwfuzz::internal::ReplayAndExit(rewriter, GetParam()),             \
                ::testing::ExitedWithCode(0), "");                                   \
  }                                                                                  \
  INSTANTIATE_TEST_SUITE_P(                                                          \
      Stored, Suite,                                                                 \
      ::testing::ValuesIn(::rwfuzz::internal::ListRegressions(folder, __VA_ARGS__)), \
      [](const auto& regression) { return regression.param.name; })
