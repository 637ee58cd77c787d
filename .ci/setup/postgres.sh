#!/bin/bash
# Installs PostgreSQL with pgvector from conda-forge, as Debian 12 has no pgvector. The tests start their own cluster.
set -euo pipefail

prefix=${MEMSWEEP_TEST_POSTGRES:-/opt/memsweep-postgres}
if [ ! -f "$prefix/share/extension/vector.control" ]; then
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge postgresql pgvector
fi
# PostgreSQL refuses to run as root, so another user has to reach it.
chmod -R a+rX "$prefix"
