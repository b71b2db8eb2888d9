#!/usr/bin/env bash
# Runs the formatters and linters on the whole tree.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

ci/install-compilers.sh ort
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
shellcheck --external-sources ci/*.sh ci/oss-fuzz/*.sh .clusterfuzzlite/build.sh .ci/run
"$compilers/linters/bin/actionlint" .github/workflows/*.yml
"$compilers/linters/bin/ruff" check .
"$compilers/linters/bin/ruff" format --check .
# Each target's scripts are a package of their own, whose names repeat those of others.
for folder in src/targets/*/; do
  sources '*.py' "$folder" | MYPYPATH=src/targets:src/targets/worker xargs -0 -r "$compilers/linters/bin/mypy"
done
ci/check-layers.sh
ci/tidy.sh
