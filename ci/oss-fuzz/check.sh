#!/usr/bin/env bash
# Builds with OSS-Fuzz's environment and applies its build checks, without Docker.
# Usage: check.sh [address] [undefined] [coverage]. The default is the first two.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/../common.sh"

install_toolchain
install_packages binutils zip unzip
if (($# == 0)); then set -- address undefined; fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

undefined_checks=array-bounds,bool,builtin,enum,function,integer-divide-by-zero,null,object-size
undefined_checks+=,return,returns-nonnull-attribute,shift,signed-integer-overflow,unreachable,vla-bound,vptr
declare -A instrumentation=(
  [address]="-fsanitize=address -fsanitize-address-use-after-scope -fsanitize=fuzzer-no-link"
  [undefined]="-fsanitize=$undefined_checks -fno-sanitize-recover=$undefined_checks -fsanitize=fuzzer-no-link"
  [coverage]="-fprofile-instr-generate -fcoverage-mapping -pthread"
)

fail() {
  echo "$SANITIZER: $1" >&2
  exit 1
}

check_instrumentation() {
  local asan ubsan
  objdump -dC "$1" | grep -E 'callq? +[0-9a-f]+ +<__(asan|ubsan)' >calls || true
  asan=$(grep -c '<__asan' calls || true)
  ubsan=$(grep -c '<__ubsan' calls || true)
  case $SANITIZER in
    address) ((asan >= 1000 && ubsan <= 200)) ;;
    undefined) ((asan == 0 && ubsan >= 168)) ;;
    coverage) ((asan == 0)) && readelf --sections --wide "$1" | grep __llvm_covmap >/dev/null ;;
  esac || fail "$1 has the wrong instrumentation: $asan calls of ASan and $ubsan of UBSan"
}

check_fuzzer() {
  local fuzzer=$1
  [[ $(basename "$fuzzer") =~ ^[A-Za-z0-9_-]+$ ]] || fail "$fuzzer has a bad name"
  [[ $(readelf --file-header "$fuzzer" | grep Machine:) == "$(readelf --file-header /bin/sh | grep Machine:)" ]] ||
    fail "$fuzzer is for another architecture"
  if ldd "$fuzzer" | grep -F ' => ' | grep -vF " => $OUT/lib/" | grep -vE '/lib(c|m|dl|rt|pthread|resolv)\.so'; then
    fail "$fuzzer needs these from outside \$OUT"
  fi
  check_instrumentation "$fuzzer"
  "$fuzzer" -seed=1337 -runs=4 -rss_limit_mb=2560 -timeout=25 >log 2>&1 || fail "$(cat log)"
  grep -qx '\[libfuzzer\]' "$fuzzer.options" || fail "$fuzzer has no options"
  rm -rf seeds
  unzip -q "${fuzzer}_seed_corpus.zip" -d seeds
  # A build for coverage has no feedback, and only replays.
  if [[ $SANITIZER == coverage ]]; then return; fi
  "$fuzzer" -seed=1337 -runs=1000 "-dict=$fuzzer.dict" seeds >log 2>&1 || fail "$(cat log)"
  grep -qE 'Loaded .*\([0-9]{3,} inline 8-bit counters' log || fail "$fuzzer has under 100 edges"
  grep -qE 'DONE +cov: [0-9]{2,}' log || fail "$fuzzer reaches under 10 edges"
}

cd "$scratch"
for SANITIZER in "$@"; do
  [[ -v instrumentation[$SANITIZER] ]] || fail "it is not address, undefined or coverage"
  CXX=$clang
  CFLAGS="-O1 -fno-omit-frame-pointer -gline-tables-only -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION ${instrumentation[$SANITIZER]}"
  export SANITIZER CXX CFLAGS CC=${CXX/clang++/clang} CXXFLAGS="$CFLAGS -stdlib=libc++"
  export LIB_FUZZING_ENGINE=-fsanitize=fuzzer WORK=$root/build-oss-fuzz OUT=$scratch/out
  mkdir -p "$WORK" "$OUT"
  # OSS-Fuzz runs the script from $SRC.
  ln -sf "$root/ci/oss-fuzz/build.sh" build.sh
  bash -eu build.sh

  mv "$OUT" "$scratch/moved-$SANITIZER"
  OUT=$scratch/moved-$SANITIZER
  count=0
  for file in "$OUT"/*; do
    if [[ -f $file && -x $file ]] && grep -q LLVMFuzzerTestOneInput "$file"; then
      check_fuzzer "$file"
      count=$((count + 1))
    fi
  done
  sources=("$root"/fuzzers/*_fuzzer.cc)
  ((count == ${#sources[@]})) || fail "\$OUT has $count of ${#sources[@]} fuzzers"
  "$root/ci/oss-fuzz/run_tests.sh"
  echo "$SANITIZER: $count fuzzers pass the checks"
done
