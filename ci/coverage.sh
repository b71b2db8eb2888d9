#!/usr/bin/env bash
# Prints llvm-cov's line and branch coverage of each reference rewriter under a corpus, by default
# corpus/, with no defect on. Exits 1 if one has under 95% of its lines covered.
# The annotated sources go to build/coverage/REWRITER.txt.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

corpus=$(cd "${1:-$root/corpus}" && pwd)
install_packages jq
"$root/ci/build.sh" >&2
cmake --build "$root/build" --parallel "$(nproc)" --target rwfuzz_coverage >&2
cd "$root/build/coverage"

status=0
printf '%-24s %16s %16s\n' Rewriter Lines Branches
for program in *_coverage; do
  rewriter=${program%_coverage}
  # A campaign names its corpora by target.
  seeds=$corpus/${rewriter//_/-}
  if [[ ! -d $seeds ]]; then seeds=$corpus/${rewriter%%_*}; fi
  if [[ ! -d $seeds ]]; then continue; fi
  if ! find "$seeds" -type f -print0 |
    LLVM_PROFILE_FILE=$rewriter-%p.profraw xargs -0 "./$program" >"$rewriter.log" 2>&1; then
    cat "$rewriter.log"
    exit 2
  fi
  llvm-profdata-19 merge -o "$rewriter.profdata" "$rewriter"-*.profraw
  rm "$rewriter"-*.profraw
  view=("$program" "-instr-profile=$rewriter.profdata" "$root/src/rewriters/$rewriter")
  llvm-cov-19 show --show-branches=count "${view[@]}" >"$rewriter.txt"
  read -r covered lines taken branches < <(llvm-cov-19 export --summary-only "${view[@]}" |
    jq -r '.data[0].totals | [.lines.covered, .lines.count, .branches.covered, .branches.count] | @tsv')
  printf '%-24s %16s %16s\n' "${rewriter//_/-}" "$covered/$lines $((100 * covered / lines))%" \
    "$taken/$branches $((100 * taken / branches))%"
  if ((100 * covered < 95 * lines)); then status=1; fi
  measured=yes
done
if [[ ! -v measured ]]; then
  echo "$corpus has no folder for a dialect or a reference rewriter" >&2
  exit 2
fi
exit "$status"
