#!/usr/bin/env bash
# Uses rwfuzz as an outside project would: from a moved prefix, from the .deb, and through
# FetchContent. Each way builds the example, finds its bug, and keeps it as a regression.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

install_packages "${test_packages[@]}" "${package_packages[@]}" git patch
"$root/ci/build.sh"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# expect STATUS COMMAND...
expect() {
  local status=0
  "${@:2}" >log 2>&1 || status=$?
  if ((status == $1)); then return; fi
  cat log
  echo "Exit status $status, not $1: ${*:2}" >&2
  exit 1
}

# try_example FOLDER RWFUZZ CMAKE_OPTION...
try_example() {
  local example=$1 rwfuzz=$2
  cp -r "$root/examples/merge-transposes" "$example"
  rm -r "$example/regressions"
  expect 0 cmake -S "$example" -B "$example/build" -G Ninja "-DCMAKE_CXX_COMPILER=$(clang_compiler)" "${@:3}"
  expect 0 cmake --build "$example/build" --parallel "$(nproc)"
  local search=("$rwfuzz" run "$example/build/merge_transposes_fuzzer" --seed 1 --jobs 1 --time 10m
    --runs 20000 --stop-on-finding --out "$example/out")
  expect 1 "${search[@]}"
  expect 0 "$rwfuzz" promote "$example"/out/findings/* --to "$example/regressions"
  expect 8 ctest --test-dir "$example/build" --output-on-failure
  grep -q 'FAILED.*merge_transposes' log
  expect 0 patch --directory "$example" --input fix.patch
  cp -r "$root/examples/merge-transposes/regressions/." "$example/regressions"
  expect 0 cmake --build "$example/build" --parallel "$(nproc)"
  expect 0 ctest --test-dir "$example/build" --no-tests=error
  expect 0 "${search[@]}"
  grep -q "1 fixed" log
}

echo "From a prefix that was moved, and from the .deb"
expect 0 cmake --install "$root/build" --prefix "$work/prefix"
mv prefix "moved prefix"
expect 0 cpack --config "$root/build/CPackConfig.cmake" -B "$work/package"
dpkg-deb --extract package/*.deb deb
for prefix in "$work/moved prefix" "$work/deb/usr"; do
  if grep -rlI "$root/" "$prefix/lib/cmake" || [[ -n $(find "$prefix" -lname '/*') ]]; then
    echo "$prefix refers to a place outside it" >&2
    exit 1
  fi
  expect 0 "$prefix/bin/rwfuzz" run --time 10m --runs 2000 --seed 1 --jobs 1 --out "$prefix/out"
  # Without its seeds, a search of one execution has at most one program.
  expect 0 "$prefix/bin/rwfuzz" run onnx-cse --runs 1 --out "$prefix/seeded"
  grep -Eq '"corpus": [0-9]{2,}' "$prefix/seeded/summary.json"
done

echo "The example, against the installed package"
try_example installed "$work/moved prefix/bin/rwfuzz" "-DCMAKE_PREFIX_PATH=$work/moved prefix"

echo "The example, through FetchContent"
mkdir repository
cp -r "$root"/{CMakeLists.txt,cmake,corpus,fuzzers,include,src,test} repository
git -C repository init --quiet --initial-branch main
git -C repository add .
git -C repository -c user.name=test -c user.email= commit --quiet --message "The working tree"
try_example fetched "$work/fetched/build/_deps/rwfuzz-build/bin/rwfuzz" "-DRWFUZZ_GIT_URL=file://$work/repository"
if [[ -n $(find fetched/build/_deps/rwfuzz-build -name '*_fuzzer*' -o -name '*_test*' -not -path '*under_test*') ]]; then
  echo "FetchContent builds rwfuzz's own fuzzers or tests" >&2
  exit 1
fi
echo "All ways work."
