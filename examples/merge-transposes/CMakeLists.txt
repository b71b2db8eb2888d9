cmake_minimum_required(VERSION 3.25)
project(merge_transposes CXX)

set(RWFUZZ_GIT_URL "" CACHE STRING "Build rwfuzz from this repository, in place of an installed one")
set(RWFUZZ_GIT_TAG main CACHE STRING "Its branch, tag or commit")
if(RWFUZZ_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(rwfuzz GIT_REPOSITORY "${RWFUZZ_GIT_URL}" GIT_TAG "${RWFUZZ_GIT_TAG}")
  FetchContent_MakeAvailable(rwfuzz)
else()
  find_package(rwfuzz REQUIRED)
endif()

rwfuzz_add_fuzzer(merge_transposes_fuzzer fuzzer.cc pass.cc)

enable_testing()
rwfuzz_add_regression_test(regressions_test regressions_test.cc pass.cc)
