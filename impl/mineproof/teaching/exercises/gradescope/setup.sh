#!/usr/bin/env bash
# Gradescope runs this once, as root, while it builds the image.
set -eu

install() {
    apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y "$@"
}

command -v python3 >/dev/null || install python3
python3 -c 'import sys; sys.version_info >= (3, 10) or sys.exit("Choose Ubuntu 22.04 or later.")'

# The grader does not need NumPy, but an answer may.
python3 -c 'import numpy' 2>/dev/null || install python3-numpy || echo "NumPy is not installed."
