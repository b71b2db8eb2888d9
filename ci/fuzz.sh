#!/usr/bin/env bash
# Sets up, builds, and fuzzes the reference rewriters for a minute. Arguments go to `rwfuzz run`.
set -euo pipefail

ci=$(dirname "$0")
"$ci/build.sh"
exec "$ci/../build/bin/rwfuzz" run "$@"
