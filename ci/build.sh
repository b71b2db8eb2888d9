#!/usr/bin/env bash
# Installs what is missing, and builds build/bin/rwfuzz with its fuzzers.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

install_toolchain
configure build
cmake --build "$root/build" --parallel "$(nproc)"
