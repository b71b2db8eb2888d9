#!/usr/bin/env bash
# Installs what is missing, and builds build/bin/rwfuzz with its fuzzers.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

# llvm-19 has the symbolizer, which turns a sanitizer's addresses into a stack.
install_packages clang-19 libclang-rt-19-dev llvm-19 cmake ninja-build libabsl-dev libcli11-dev \
  libfp16-dev libonnx-dev libprotobuf-dev nlohmann-json3-dev
configure build
cmake --build "$root/build" --parallel "$(nproc)"
