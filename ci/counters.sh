#!/usr/bin/env bash
# Usage: ci/counters.sh FUZZER
# Prints how many of a fuzzer's coverage counters lie in each source file, from its table of PCs.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

(($# == 1)) || die "Usage: ci/counters.sh FUZZER"
find_clang || die "ci/counters.sh needs clang's symbolizer. Run ci/build.sh first."
read -r start size < <(readelf --sections --wide "$1" |
  sed -nE 's/.* __sancov_pcs +PROGBITS +([0-9a-f]+) +[0-9a-f]+ +([0-9a-f]+) .*/\1 \2/p') ||
  die "$1 has no coverage counters."

# The table is filled in when the program is loaded, so its PCs are in the relocations.
readelf --relocs --wide "$1" |
  awk -v "first=x$start" -v "end=x$(printf %016x $((16#$start + 16#$size)))" \
    '$3 ~ /_RELATIVE$/ && "x" $1 >= first && "x" $1 < end { print "0x" $4 }' |
  "$("$clang" -print-prog-name=llvm-symbolizer)" "--obj=$1" --no-inlines --functions=none |
  sed -nE 's/:[0-9]+:[0-9]+$//p' | xargs -d '\n' realpath --canonicalize-missing | sort | uniq -c | sort -rn
