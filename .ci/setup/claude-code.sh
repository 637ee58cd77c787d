#!/bin/bash
# Installs the Claude Code that the judge's tests drive. It is not put on PATH.
set -euo pipefail

prefix=${MEMSWEEP_TEST_CLAUDE:-/opt/memsweep-claude}
if [ ! -x "$prefix/bin/claude" ]; then
  npm install --prefix "$prefix" --ignore-scripts --no-audit --no-fund @anthropic-ai/claude-code@2.1.358
  mkdir -p "$prefix/bin"
  # npm installs the one package that holds this platform's binary.
  ln -sf "$prefix"/node_modules/@anthropic-ai/claude-code-*/claude "$prefix/bin/claude"
fi
chmod -R a+rX "$prefix"
