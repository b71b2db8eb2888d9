#!/usr/bin/env bash
set -euo pipefail
exec "$(dirname "$(readlink -f "$0")")/../ci/oss-fuzz/build.sh"
