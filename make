#!/bin/sh
# For a Debian that lacks make itself: `./make demo` installs it, and then is `make demo`.
set -eu
cd "$(dirname "$0")"
command -v make >/dev/null || scripts/install-packages build
exec make "$@"
