# shellcheck shell=bash
# What the scripts in this folder share. Source it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
compilers=${RWFUZZ_COMPILERS:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/rwfuzz}

oldest_clang=17
# The releases of clang to look for, best first. The figures in docs/ are from the first.
clang_versions=(19 22 21 20 18 17)
build_packages=(cmake ninja-build libabsl-dev libcli11-dev libonnx-dev libprotobuf-dev
  libxslt1-dev nlohmann-json3-dev)
conda_build_packages=("clangxx>=$oldest_clang" compiler-rt llvm-tools cmake ninja libabseil cli11
  libonnx libprotobuf libxml2-devel libxslt nlohmann_json gtest gmock)
# CPack asks these for the libraries that the programs need.
# shellcheck disable=SC2034
package_packages=(dpkg-dev file)

die() {
  printf '%s\n' "$@" >&2
  exit 2
}

has() { command -v "$1" >/dev/null; }
has_apt() { has apt-get && has dpkg-query; }
is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

# apt_get ARGUMENT...
apt_get() {
  local as_root=()
  if ((EUID != 0)); then
    if ! has sudo; then
      echo "There is no sudo. As root, run: apt-get $*" >&2
      return 2
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq "$@"
}

# One unreachable source is no reason to stop: the lists of the others are there.
update_package_lists() {
  if [[ -v package_lists_updated ]]; then return; fi
  package_lists_updated=yes
  apt_get update >&2 || true
}

# Whether the package is installed, or apt could install it.
is_offered() {
  is_installed "$1" && return
  update_package_lists
  LC_ALL=C apt-cache policy "^$1\$" | grep 'Candidate: [0-9]' >/dev/null
}

# Installs the packages that are missing. Without apt, lists them and goes on.
install_packages() {
  if ! has_apt; then
    echo "apt is not available. Install the equivalents of these Debian packages: $*" >&2
    return
  fi
  local package missing=()
  for package in "$@"; do is_installed "$package" || missing+=("$package"); done
  if ((${#missing[@]} == 0)); then return; fi
  echo "Installing ${missing[*]}"
  update_package_lists
  apt_get install -y --no-install-recommends "${missing[@]}" || die "Could not install ${missing[*]}."
}

# install_optional_package PACKAGE WHAT_IS_LOST
install_optional_package() {
  if ! has_apt || ! is_offered "$1" || ! (install_packages "$1"); then
    echo "Going on without the package $1: $2." >&2
  fi
}

# install_environment NAME PACKAGE...: a conda-forge environment below $compilers.
install_environment() {
  local prefix=$compilers/$1 installer
  shift
  # The stamp is written last, so an interrupted installation is made again.
  if [[ $(cat "$prefix/.rwfuzz-packages" 2>/dev/null) == "$*" ]]; then return; fi
  installer=$(command -v micromamba || command -v mamba || command -v conda) ||
    die "These come from conda-forge: $*" \
      "Installing them takes micromamba, mamba or conda, and none is on PATH." \
      "micromamba is one file and needs no root. Get it as the Mamba project's manual says under" \
      "\"Micromamba Installation\", put it in a folder on PATH, and run this again."
  if has_apt; then install_optional_package ca-certificates "downloads may be refused"; fi
  echo "Installing $* in $prefix"
  if [[ -d $prefix/conda-meta ]]; then rm -rf "$prefix"; fi
  "$installer" create --yes --prefix "$prefix" --override-channels --channel conda-forge "$@" ||
    die "Could not install $*."
  echo "$*" >"$prefix/.rwfuzz-packages"
}

# The major version of a clang. Nothing for another compiler, or a missing one.
clang_version() { { "$1" --version 2>/dev/null || true; } | sed -nE '1s/.*clang version ([0-9]+).*/\1/p'; }

# Sets $clang to $CXX if that will do, or else to the best one on PATH.
find_clang() {
  local candidate version
  for candidate in "${CXX:-}" "${clang_versions[@]/#/clang++-}" clang++; do
    version=$(clang_version "$candidate")
    if ((${version:-0} >= oldest_clang)); then
      clang=$(command -v "$candidate")
      return
    fi
  done
  return 1
}

install_clang() {
  local version
  if ! find_clang && has_apt; then
    for version in "${clang_versions[@]}"; do
      if is_offered "clang-$version"; then
        install_packages "clang-$version"
        break
      fi
    done
  fi
  find_clang || die "rwfuzz needs clang $oldest_clang or later, and this system offers none." \
    "Name one with CXX, or set RWFUZZ_TOOLCHAIN=conda-forge to build with conda-forge's."
  version=$(clang_version "$clang")
  # A clang from elsewhere has its runtimes and its symbolizer beside it.
  if ! is_installed "clang-$version"; then return; fi
  install_packages "libclang-rt-$version-dev"
  install_optional_package "llvm-$version" "a sanitizer's stacks will have no names"
}

# Installs what a build needs, from where $RWFUZZ_TOOLCHAIN says, and sets $clang.
install_toolchain() {
  case ${RWFUZZ_TOOLCHAIN:=system} in
    system)
      install_clang
      install_packages "${build_packages[@]}"
      # CMake would take the abseil of a conda installation on PATH before the distribution's.
      export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}/usr
      has dot || install_optional_package graphviz "reports will show programs as text"
      install_optional_package libmimalloc-dev "searches will be slower"
      install_optional_package libzydis-dev "rwfuzz will not measure coverage"
      install_optional_package libdw-dev "rwfuzz will not measure coverage"
      ;;
    conda-forge)
      install_environment toolchain "${conda_build_packages[@]}"
      export PATH=$compilers/toolchain/bin:$PATH CMAKE_PREFIX_PATH=$compilers/toolchain
      clang=$compilers/toolchain/bin/clang++
      ;;
    *) die "RWFUZZ_TOOLCHAIN is '$RWFUZZ_TOOLCHAIN', and must be system or conda-forge." ;;
  esac
}

install_test_toolchain() {
  install_toolchain
  if [[ $RWFUZZ_TOOLCHAIN == system ]]; then install_packages libgtest-dev libgmock-dev; fi
}

# An upgraded header keeps its package's date. The build tool misses that, and clang then refuses
# what was precompiled from the old one.
drop_stale_headers() {
  local stamp=$1/.header-packages versions
  versions=$(
    "$clang" --version
    if [[ $RWFUZZ_TOOLCHAIN == system ]]; then
      dpkg-query -W libc6-dev linux-libc-dev 'libstdc++-*-dev' "${build_packages[@]}" 2>/dev/null || true
    else
      ls "$compilers/toolchain/conda-meta"
    fi
  )
  if [[ $(cat "$stamp" 2>/dev/null) == "$versions" ]]; then return; fi
  mkdir -p "$1"
  find "$1" -name '*.pch' -delete
  echo "$versions" >"$stamp"
}

# configure FOLDER [OPTION...], after install_toolchain.
configure() {
  local folder=$root/$1 fresh=()
  # When the compiler changes, CMake starts over by itself and loses the other options.
  if ! sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$folder/CMakeCache.txt" 2>/dev/null | grep -qxF "$clang"; then
    fresh=(--fresh)
  fi
  drop_stale_headers "$folder"
  cmake "${fresh[@]}" -S "$root" -B "$folder" -G Ninja --log-level=WARNING \
    "-DCMAKE_CXX_COMPILER=$clang" "-DRWFUZZ_COMPILERS=$compilers" "${@:2}"
}
