#!/usr/bin/env bash
# Usage: count-then-inline.sh COMPILER ARGUMENT... -fno-inline ... -c SOURCE
# A compiler launcher. Clang adds coverage counters after it has inlined, so a library's branches
# would count as their caller's. This adds them first, and then inlines the functions that got none.
set -euo pipefail

# A precompiled header has no code.
[[ " $* " != *" c++-header "* ]] || exec "$@"
command=("${@:1:$#-1}")
stages=$(mktemp -d)
trap 'rm -r "$stages"' EXIT

"${command[@]}" -emit-llvm -Xclang -disable-llvm-passes -o "$stages/plain.bc" "${*: -1}"
command+=(-Qunused-arguments -x ir)
# Functions share their groups of attributes, so each that has counters gets a noinline of its own.
"${command[@]}" -emit-llvm -S -fno-sanitize=all -o - "$stages/plain.bc" | awk '
  /^; Function Attrs:/ { is_kept_apart = / noinline/ }
  /^attributes #/ && !/ optnone/ { sub(/ noinline/, "") }
  /^define / { head = $0; lines = 0; has_counters = 0; next }
  head == "" { print; next }
  { body[++lines] = $0; has_counters = has_counters || /@__sancov_gen_/ }
  /^}/ {
    if (has_counters && is_kept_apart) sub(/ #[0-9]+/, " noinline&", head)
    print head
    for (i = 1; i <= lines; ++i) print body[i]
    head = ""
  }' >"$stages/counted.ll"
# The table of addresses names each counter's block, so the counter must stay in it.
"${command[@]}" -fno-sanitize-coverage=inline-8bit-counters,pc-table \
  -mllvm -simplifycfg-sink-common=false "$stages/counted.ll"
