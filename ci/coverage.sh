#!/usr/bin/env bash
# Prints llvm-cov's line and branch coverage of each reference rewriter under a corpus, by default
# corpus/, with no defect on. Lines that run only with a defect are set aside. Exits 1 if a rewriter
# has under 95% of the others covered.
# The annotated sources go to build/coverage/REWRITER.txt.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

corpus=$(cd "${1:-$root/corpus}" && pwd)
install_toolchain
install_packages jq
# A profile can only be read by the tools of the clang that wrote it.
llvm_cov=$("$clang" -print-prog-name=llvm-cov)
llvm_profdata=$("$clang" -print-prog-name=llvm-profdata)
"$root/ci/build.sh" >&2
cmake --build "$root/build" --parallel "$(nproc)" --target rwfuzz_coverage >&2
cd "$root/build/coverage"

# run_seeds PROFILE [FLAG...]: with %c the counts survive an abort.
run_seeds() {
  LLVM_PROFILE_FILE=$1-%p%c.profraw "./$program" -runs=0 -timeout=2 -exact_artifact_path=artifact \
    "${@:2}" "$seeds" >"$rewriter.log" 2>&1
}

# list_lines PROFILE: each line as FILE:NUMBER, and 1 if it ran.
list_lines() {
  "$llvm_profdata" merge -o "$1.profdata" "$1"-*.profraw
  "$llvm_cov" export --format=lcov "$program" "-instr-profile=$1.profdata" "$sources" |
    awk -F '[:,]' '/^SF:/ { files++ } /^DA:/ { print files ":" $2, ($3 > 0) }'
}

status=0
row() { printf '%-22s %14s %14s %14s\n' "$@"; }
row Rewriter Lines "Defects' lines" Branches
for program in *_coverage; do
  rewriter=${program%_coverage}
  name=${rewriter//_/-}
  sources=$root/src/rewriters/$rewriter
  # A campaign names its corpora by target.
  seeds=$corpus/$name
  if [[ ! -d $seeds ]]; then seeds=$corpus/${rewriter%%_*}; fi
  if [[ ! -d $seeds ]]; then continue; fi
  rm -f ./*.profraw
  if ! run_seeds plain; then
    cat "$rewriter.log"
    exit 2
  fi
  for defect in $(../bin/rwfuzz list --json | jq -r ".targets[] | select(.name == \"$name\") | .defects[].name"); do
    run_seeds faulty "--defect=$defect" || true
  done
  read -r covered lines aside < <(paste -d ' ' <(list_lines plain) <(list_lines faulty) |
    awk '{ covered += $2; aside += !$2 && $4 } END { print covered, NR - aside, aside }')
  view=("$program" -instr-profile=plain.profdata "$sources")
  "$llvm_cov" show --show-branches=count "${view[@]}" >"$rewriter.txt"
  read -r taken branches < <("$llvm_cov" export --summary-only "${view[@]}" |
    jq -r '.data[0].totals.branches | [.covered, .count] | @tsv')
  row "$name" "$covered/$lines $((100 * covered / lines))%" "$aside" "$taken/$branches $((100 * taken / branches))%"
  if ((100 * covered < 95 * lines)); then status=1; fi
  measured=yes
done
if [[ ! -v measured ]]; then
  echo "$corpus has no folder for a dialect or a reference rewriter" >&2
  exit 2
fi
exit "$status"
