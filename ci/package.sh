#!/usr/bin/env bash
# Builds build/rwfuzz_VERSION_ARCHITECTURE.deb.
set -euo pipefail
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

install_toolchain
install_packages "${package_packages[@]}"
"$root/ci/build.sh"
cpack --config "$root/build/CPackConfig.cmake" -B "$root/build"
