#!/bin/bash
# Installs the oldest and the newest npm that the documented install commands must work with.
# npm 12 needs a newer Node, which goes beside it.
set -euo pipefail

prefix=${MEMSWEEP_TEST_NPM:-/opt/memsweep-npm}

if [ ! -x "$prefix/12/bin/node" ]; then
  micromamba create --quiet --yes --prefix "$prefix/node" --channel conda-forge nodejs=24.16
  mkdir -p "$prefix/12/bin"
  ln -sf "$prefix/node/bin/node" "$prefix/12/bin/node"
fi

for version in 10.9.11 12.2.3; do
  folder=$prefix/${version%%.*}
  if [ ! -x "$folder/bin/npm" ]; then
    npm install --loglevel=error --prefix "$folder" "npm@$version"
    mkdir -p "$folder/bin"
    ln -sf "$folder/node_modules/.bin/npm" "$folder/bin/npm"
  fi
done
chmod -R a+rX "$prefix"
