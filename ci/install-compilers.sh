#!/usr/bin/env bash
# Installs the real compilers that rwfuzz tests. Run ci/build.sh afterwards.
# They go to $RWFUZZ_COMPILERS, by default ~/.cache/rwfuzz, where rwfuzz looks for them.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

# The Python packages are for the tests: they run repro.py, and ONNX's checker for opsets past 17.
install_environment onnxruntime 'onnxruntime-cpp=1.24.2=*cpu*' 'onnxruntime=1.24.2=*cpu*' 'onnx=1.22'
