#!/usr/bin/env bash
# Usage: count-then-inline.sh COMPILER ARGUMENT... -c SOURCE
# A compiler launcher. Clang adds coverage counters after it has inlined, so a library's branches
# would count as their caller's. This adds them first, and optimises afterwards.
set -euo pipefail

command=()
for argument in "${@:1:$#-1}"; do
  [[ $argument == -fno-inline ]] || command+=("$argument")
done
source=${*: -1}
# A precompiled header has no code.
[[ " ${command[*]} " != *" c++-header "* ]] || exec "${command[@]}" "$source"

stages=$(mktemp -d)
trap 'rm -r "$stages"' EXIT
"${command[@]}" -emit-llvm -Xclang -disable-llvm-passes -o "$stages/plain.bc" "$source"
command+=(-Qunused-arguments -x ir)
"${command[@]}" -emit-llvm -O0 -fno-sanitize=all -o "$stages/counted.bc" "$stages/plain.bc"
"${command[@]}" -fno-sanitize-coverage=inline-8bit-counters,pc-table,trace-cmp "$stages/counted.bc"
