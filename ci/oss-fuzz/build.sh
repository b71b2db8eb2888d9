#!/usr/bin/env bash
# Builds the fuzzers into $OUT, as OSS-Fuzz and ClusterFuzzLite ask. $CXXFLAGS alone bring the
# instrumentation for $SANITIZER.
set -euo pipefail
root=$(cd "$(dirname "$(readlink -f "$0")")/../.." && pwd)
: "${CXX:?}" "${LIB_FUZZING_ENGINE:?}" "${WORK:?}" "${OUT:?}"
if [[ ${SANITIZER:=address} == memory ]]; then
  echo "MSan needs every library instrumented, and the distribution's are not." >&2
  exit 2
fi

# The distribution's protobuf, ONNX and abseil use libstdc++. They go to $OUT/lib, and DT_RPATH,
# unlike DT_RUNPATH, holds for what they load in turn.
build=$WORK/rwfuzz-$SANITIZER
# shellcheck disable=SC2016
cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING --no-warn-unused-cli \
  "-DCMAKE_C_COMPILER=${CC:-}" "-DCMAKE_C_FLAGS=${CFLAGS:-}" \
  "-DCMAKE_CXX_COMPILER=$CXX" "-DCMAKE_CXX_FLAGS=${CXXFLAGS:-} -stdlib=libstdc++" \
  "-DRWFUZZ_ENGINE=$LIB_FUZZING_ENGINE" -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags \
  -DCMAKE_BUILD_WITH_INSTALL_RPATH=ON '-DCMAKE_INSTALL_RPATH=$ORIGIN/lib'
cmake --build "$build" --parallel "$(nproc)" --target rwfuzz_fuzzers

mkdir -p "$OUT/lib"
for source in "$root"/fuzzers/*_fuzzer.cc; do
  name=$(basename "$source" .cc)
  dialect=${name%%_*}
  cp "$build/bin/$name" "$OUT/"
  # The C library and its loader must be the runner's own.
  ldd "$build/bin/$name" |
    sed -nE '/\/lib(c|m|dl|rt|pthread|resolv)\.so/d; s/.* => (\/.*) \(0x.*/\1/p' |
    xargs -d '\n' cp --dereference --target-directory "$OUT/lib"

  cp "$root/dict/$dialect.dict" "$OUT/$name.dict"
  printf '[libfuzzer]\nmax_len = 16384\n' >"$OUT/$name.options"
  rm -f "$OUT/${name}_seed_corpus.zip"
  zip --quiet --junk-paths "$OUT/${name}_seed_corpus.zip" "$root/corpus/$dialect"/*
done
