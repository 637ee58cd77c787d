#!/bin/bash
# Installs Ruff, which lints and formats training/.
set -euo pipefail

prefix=${MEMSWEEP_TEST_RUFF:-/opt/memsweep-ruff}
[ -x "$prefix/bin/pip" ] || python3 -m venv "$prefix"
"$prefix/bin/pip" install --quiet ruff==0.17.8
