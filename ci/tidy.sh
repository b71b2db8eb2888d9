#!/usr/bin/env bash
# Runs clang-tidy on the given files, or on all. ci/lint.sh prepares the build that it needs.
set -euo pipefail
cd "$(dirname "$0")/.."

if (($# > 0)); then printf '%s\0' "$@"; else find src fuzzers test -name '*.cc' -print0; fi |
  xargs -0 -n 1 -P "$(nproc)" clang-tidy-19 -p build-sanitized --quiet 2>&1 |
  sed '/^[0-9]* warnings\? generated\.$/d'
