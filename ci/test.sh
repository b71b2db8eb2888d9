#!/usr/bin/env bash
# Sets up, builds, and runs all tests. Arguments go to ctest.
# A test that needs a missing compiler is skipped, unless RWFUZZ_NO_SKIP is set.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

install_test_toolchain
install_packages libonnx-testdata
"$root/ci/build.sh"
configure build-sanitized -DRWFUZZ_SANITIZE_ALL=ON -DRWFUZZ_BUILD_TESTS=ON \
  "-DRWFUZZ_PROGRAM_FOLDER=$root/build/bin"
cmake --build "$root/build-sanitized" --parallel "$(nproc)" --target rwfuzz_tests
ctest --test-dir "$root/build-sanitized" --parallel "$(nproc)" --output-on-failure \
  --no-tests=error "$@"
