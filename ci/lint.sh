#!/usr/bin/env bash
# Runs the formatters and linters on the whole tree.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

install_test_toolchain
# Other releases format and warn differently.
install_packages clang-format-19 clang-tidy-19 shellcheck
install_environment linters 'ruff=0.16' 'mypy=2.3' 'actionlint=1.7'

# sources PATTERN FOLDER...
sources() {
  find "${@:2}" -name "$1" -not -path 'test/regressions/*' -not -path 'test/data/*' -not -path '*/build/*' -print0
}

{ sources '*.cc' src fuzzers test examples; sources '*.h' src include test cmake examples; } |
  xargs -0 clang-format-19 --dry-run --Werror
shellcheck --external-sources ci/*.sh cmake/*.sh ci/oss-fuzz/*.sh .clusterfuzzlite/build.sh .ci/run
"$compilers/linters/bin/actionlint" .github/workflows/*.yml
"$compilers/linters/bin/ruff" check .
"$compilers/linters/bin/ruff" format --check .
mypy() { MYPYPATH=src/runners/worker "$compilers/linters/bin/mypy" "$@"; }
mypy examples/openvino
mypy src/runners/command/*.py src/runners/worker/repro.py
# Each compiler has a module named backend. ONNX Runtime's worker is C++.
mypy src/runners/ort/backend.py src/runners/worker/repro.py
for runtime in runtime xla; do mypy "src/runners/$runtime/backend.py" src/runners/worker/*.py; done
ci/check-layers.sh
ci/tidy.sh
