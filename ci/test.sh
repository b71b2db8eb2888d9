#!/usr/bin/env bash
# Sets up, builds, and runs all tests. Arguments go to ctest.
# A test that needs a missing compiler is skipped, unless RWFUZZ_NO_SKIP is set.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

"$root/ci/build.sh"
configure_tests
cmake --build "$root/build-sanitized" --parallel "$(nproc)" --target rwfuzz_tests
ctest --test-dir "$root/build-sanitized" --parallel "$(nproc)" --output-on-failure \
  --no-tests=error "$@"
