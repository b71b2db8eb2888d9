#!/usr/bin/env bash
# Tests the fuzzers that build.sh left in $OUT: offline, and without touching the checkout.
set -euo pipefail
root=$(cd "$(dirname "$(readlink -f "$0")")/../.." && pwd)
out=$(cd "${OUT:?}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  cat log
  echo "$1" >&2
  exit 1
}

for source in "$root"/fuzzers/*_fuzzer.cc; do
  name=$(basename "$source" .cc)
  "$out/$name" "$root/corpus/${name%%_*}"/* >log 2>&1 || fail "$name fails on a seed"
done

# Each reference rewriter passes its regressions, and fails them with the defect on.
replayed=0
for finding in "$root"/test/regressions/*/finding.json; do
  folder=$(dirname "$finding")
  field() { sed -nE "s/^  \"$1\": \"(.*)\",?$/\1/p" "$finding"; }
  target=$(field target)
  fuzzer=$out/${target//-/_}_fuzzer
  if [[ ! -x $fuzzer ]]; then continue; fi
  "$fuzzer" "$folder/$(field program)" >log 2>&1 || fail "$target fails on $folder"
  # Only a build with the right sanitizer sees the others.
  if [[ -n $(field defect) && $(field kind) != sanitizer ]] &&
    "$fuzzer" -timeout=1 "--defect=$(field defect)" "$folder/$(field program)" >log 2>&1; then
    fail "$target misses its defect on $folder"
  fi
  replayed=$((replayed + 1))
done
((replayed > 0)) || fail "no regression was replayed"
echo "The seeds and $replayed regressions behave as stored."
