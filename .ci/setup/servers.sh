#!/bin/bash
# Installs the memory servers, and the Python clients that write to them. The tests start the servers themselves.
# Neither conda-forge nor PyPI has Qdrant's server, so a stand-in is built on its client.
set -euo pipefail

prefix=${MEMSWEEP_TEST_SERVERS:-/opt/memsweep-servers}

# Valkey has programs named like Redis's, so each gets a folder of its own.
install() {
  [ -x "$prefix/$1/bin/$2" ] || micromamba create --quiet --yes --prefix "$prefix/$1" --channel conda-forge "$3"
}
install redis redis-server redis-server
install valkey valkey-server valkey-server
install mongodb mongod mongodb

[ -x "$prefix/python/bin/pip" ] || python3 -m venv "$prefix/python"
"$prefix/python/bin/pip" install --quiet chromadb==1.5.9 mem0ai==2.2.1 qdrant-client==1.21.0
chmod -R a+rX "$prefix"
