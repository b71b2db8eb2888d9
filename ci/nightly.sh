#!/usr/bin/env bash
# The nightly job, for any CI. See --help.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

usage() {
  cat <<'END'
Usage: ci/nightly.sh [--state DIR] [--time 10m] [--seed N] [--steps A,B] [TARGET...]

Keep DIR (default: rwfuzz-nightly) from night to night. DIR/latest is the last campaign, with its
corpus, its findings, report.html and report.sarif. --time is for each target, by default each
available one. The steps, by default all:

  regressions  replay test/regressions
  defects      confirm that every defect is still found
  fuzz         restore the corpus, fuzz, prune the corpus, and write the report
  oss-fuzz     run ci/oss-fuzz/check.sh

Exit status: 0 nothing new, 1 a new finding or a failed check, 2 an error.
END
}

refuse() {
  echo "ci/nightly.sh: $1; see --help" >&2
  exit 2
}

state=rwfuzz-nightly time=10m seed=$SRANDOM steps=regressions,defects,fuzz,oss-fuzz targets=()
while (($# > 0)); do
  case $1 in
    --state | --time | --seed | --steps)
      (($# > 1)) || refuse "$1 needs a value"
      printf -v "${1#--}" %s "$2"
      shift
      ;;
    -h | --help) usage && exit ;;
    -*) refuse "unknown option $1" ;;
    *) targets+=("$1") ;;
  esac
  shift
done
IFS=, read -ra steps_to_run <<<"$steps"
for step in "${steps_to_run[@]}"; do
  [[ $step =~ ^(regressions|defects|fuzz|oss-fuzz)$ ]] || refuse "unknown step $step"
done

install_packages jq
"$root/ci/build.sh" || exit 2
rwfuzz=$root/build/bin/rwfuzz

# The job goes on after a failure, and ends with the worst status.
worst=0
attempt() {
  local status=0
  "$@" || status=$?
  if ((status > 2)); then status=2; fi
  if ((status > worst)); then worst=$status; fi
}

# listed FILTER: the names of the targets that jq's FILTER selects.
listed() { "$rwfuzz" list --json | jq -r ".targets[] | select($1) | .name"; }

fuzz() {
  local latest=$state/latest tonight=$state/tonight known=() fuzzers=() target
  if ((${#targets[@]} == 0)); then mapfile -t targets < <(listed '.available and .name != "command"'); fi
  # Left by a job that was cut off between the two moves below.
  if [[ ! -d $latest && -d $state/previous ]]; then mv "$state/previous" "$latest"; fi
  # A job that was cut off earlier left its campaign, which goes on.
  mkdir -p "$tonight"
  if [[ -d $latest/corpus ]]; then cp -r "$latest/corpus" "$tonight/"; fi
  if [[ -f $latest/summary.json ]]; then known=(--known "$latest"); fi
  for target in "${targets[@]}"; do
    if [[ -f $target ]]; then fuzzers+=(--fuzzer "$target"); fi
    echo "== $target, seed $seed"
    attempt "$rwfuzz" run "$target" --time "$time" --seed "$seed" --out "$tonight" "${known[@]}"
  done
  if [[ ! -f $tonight/summary.json ]]; then return; fi
  echo "== Pruning the corpus"
  "$rwfuzz" merge "$tonight" --out "$tonight" "${fuzzers[@]}" >/dev/null || (($? == 1)) || exit 2
  rm -rf "$state/previous"
  if [[ -d $latest ]]; then mv "$latest" "$state/previous"; fi
  mv "$tonight" "$latest"
  echo "The report is $latest/report.html"
}

for step in "${steps_to_run[@]}"; do
  echo "== Step: $step"
  case $step in
    regressions) attempt "$rwfuzz" replay "$root/test/regressions" --timeout 2s ;;
    defects)
      mapfile -t references < <(listed '.defects != []')
      attempt "$rwfuzz" bench --figures defects --seeds 1 --time 1s --timeout 2s "${references[@]}"
      ;;
    fuzz) fuzz ;;
    oss-fuzz) attempt "$root/ci/oss-fuzz/check.sh" ;;
  esac
done
exit "$worst"
