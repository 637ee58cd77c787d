#!/bin/bash
# Installs the real tools that the gate's tests drive: ssh-keygen, gpg, actionlint, pre-commit and the skills installer.
set -euo pipefail
tools=/opt/memsweep-gate
bin=/usr/local/bin

if ! command -v ssh-keygen >/dev/null || ! command -v gpg-agent >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq openssh-client gnupg
fi

if ! command -v actionlint >/dev/null; then
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$tools/actionlint" -c conda-forge actionlint
  else
    GOBIN="$tools/actionlint/bin" go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.7
  fi
  ln -sf "$tools/actionlint/bin/actionlint" "$bin/actionlint"
fi

if ! command -v pre-commit >/dev/null; then
  python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install -q pre-commit
  ln -sf "$tools/python/bin/pre-commit" "$bin/pre-commit"
fi

if ! command -v skills >/dev/null; then
  # The last release that runs on Node 20.
  npm install --prefix "$tools/skills" --ignore-scripts --no-audit --no-fund skills@1.5.18
  ln -sf "$tools/skills/node_modules/.bin/skills" "$bin/skills"
fi
