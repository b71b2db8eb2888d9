# shellcheck shell=bash
# What the scripts in this folder share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
compilers=${RWFUZZ_COMPILERS:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/rwfuzz}

# llvm-19 has the symbolizer, which turns a sanitizer's addresses into a stack. Graphviz draws the
# programs in a report.
build_packages=(clang-19 libclang-rt-19-dev llvm-19 cmake ninja-build libabsl-dev libcli11-dev
  libfp16-dev libonnx-dev libprotobuf-dev nlohmann-json3-dev graphviz)
# shellcheck disable=SC2034
test_packages=(libgtest-dev libgmock-dev libonnx-testdata)
# CPack asks these for the libraries that the programs need.
# shellcheck disable=SC2034
package_packages=(dpkg-dev file)

# Installs the Debian packages that are missing. Without apt, lists them and goes on.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "apt is not available. Install the equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed ]]; then
      missing+=("$package")
    fi
  done
  if ((${#missing[@]} == 0)); then return; fi
  echo "Installing ${missing[*]}"
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# install_environment NAME PACKAGE...: a conda-forge environment below $compilers.
install_environment() {
  local prefix=$compilers/$1
  shift
  # The stamp is written last, so an interrupted installation is made again.
  if [[ $(cat "$prefix/.rwfuzz-packages" 2>/dev/null) == "$*" ]]; then return; fi
  if ! command -v micromamba >/dev/null; then
    echo "micromamba is not on PATH. It is needed to install these from conda-forge: $*" >&2
    exit 2
  fi
  echo "Installing $* in $prefix"
  if [[ -d $prefix/conda-meta ]]; then rm -rf "$prefix"; fi
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/.rwfuzz-packages"
}

clang_compiler() {
  if ! command -v clang++-19 && ! command -v clang++; then
    echo "rwfuzz needs clang++ 19." >&2
    exit 2
  fi
}

# An upgraded header keeps its package's date. The build tool misses that, and clang then refuses
# what was precompiled from the old one.
drop_stale_headers() {
  local stamp=$1/.header-packages versions
  versions=$(dpkg-query -W libc6-dev linux-libc-dev 'libstdc++-*-dev' "${build_packages[@]}" 2>/dev/null || true)
  if [[ $(cat "$stamp" 2>/dev/null) == "$versions" ]]; then return; fi
  mkdir -p "$1"
  find "$1" -name '*.pch' -delete
  echo "$versions" >"$stamp"
}

# configure FOLDER [OPTION...]
configure() {
  local compiler
  compiler=$(clang_compiler)
  drop_stale_headers "$root/$1"
  cmake -S "$root" -B "$root/$1" -G Ninja --log-level=WARNING \
    "-DCMAKE_CXX_COMPILER=$compiler" "-DRWFUZZ_COMPILERS=$compilers" "${@:2}"
}
