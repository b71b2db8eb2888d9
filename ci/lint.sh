#!/usr/bin/env bash
# Runs the formatters and linters on the whole tree.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

ci/install-compilers.sh
install_packages "${build_packages[@]}" "${test_packages[@]}" clang-format-19 clang-tidy-19 shellcheck
install_environment linters 'ruff=0.16' 'mypy=2.3'

# sources PATTERN FOLDER...
sources() { find "${@:2}" -name "$1" -not -path 'test/regressions/*' -print0; }

{ sources '*.cc' src fuzzers test; sources '*.h' src test cmake; } |
  xargs -0 clang-format-19 --dry-run --Werror
shellcheck --external-sources ci/*.sh .ci/run
"$compilers/linters/bin/ruff" check .
"$compilers/linters/bin/ruff" format --check .
sources '*.py' src | xargs -0 "$compilers/linters/bin/mypy"
ci/check-layers.sh
ci/tidy.sh
