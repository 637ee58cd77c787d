#!/bin/bash
# Installs what checks the scheduler recipes and the hook's protocol. Nothing here is started or scheduled.
set -euo pipefail

prefix=${MEMSWEEP_TEST_WATCH:-/opt/memsweep-watch}
mkdir -p "$prefix"

if ! command -v systemd-analyze > /dev/null; then
  apt-get update -qq
  apt-get install -y -qq --no-install-recommends systemd
fi

if [ ! -x "$prefix/venv/bin/kubernetes-validate" ]; then
  python3 -m venv "$prefix/venv"
  "$prefix/venv/bin/pip" install --quiet check-jsonschema==0.39.0 kubernetes-validate==1.37.0
fi

# As a dependency the SDK would bring Claude Code's binary into every install. Its own tarball has the types without it.
if [ ! -f "$prefix/claude-agent-sdk/sdk.d.ts" ]; then
  tarball=$(cd "$prefix" && npm pack --silent @anthropic-ai/claude-agent-sdk@0.3.358)
  mkdir -p "$prefix/claude-agent-sdk"
  tar -xzf "$prefix/$tarball" -C "$prefix/claude-agent-sdk" --strip-components=1 --wildcards '*.d.ts'
  rm "$prefix/$tarball"
fi
chmod -R a+rX "$prefix"
