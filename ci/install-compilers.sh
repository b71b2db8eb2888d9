#!/usr/bin/env bash
# Installs the real compilers that rwfuzz tests. Run ci/build.sh afterwards.
# Those from conda-forge go to $RWFUZZ_COMPILERS, by default ~/.cache/rwfuzz, where rwfuzz looks.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

install_packages llvm-14 llvm-16 llvm-19 llvm-22 mlir-19-tools mlir-22-tools
# The Python packages are for the tests: they run repro.py, and ONNX's checker for opsets past 17.
install_environment onnxruntime 'onnxruntime-cpp=1.24.2=*cpu*' 'onnxruntime=1.24.2=*cpu*' 'onnx=1.22'
# The tests and docs/findings.md try the target `command` on these.
install_environment optimizers 'onnx=1.22' 'onnxruntime=1.24.2=*cpu*' 'onnxslim=0.1.90' 'onnxscript=0.5.6'
install_environment jaxlib 'jaxlib=0.10.2=cpu*'
