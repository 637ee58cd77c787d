#!/bin/bash
# Installs llama.cpp and a tiny open model, to try the judge on a real server. The tests start it themselves.
set -euo pipefail

prefix=${MEMSWEEP_TEST_LLAMA:-/opt/memsweep-llama}
if [ ! -x "$prefix/env/bin/llama-server" ]; then
  micromamba create --quiet --yes --prefix "$prefix/env" --channel conda-forge 'llama.cpp=*=cpu*'
fi

if [ ! -f "$prefix/model.gguf" ]; then
  python3 -m venv "$prefix/venv"
  "$prefix/venv/bin/pip" install --quiet gguf==0.19.0 huggingface_hub==2.8.0
  HF_HOME="$prefix/hub" "$prefix/venv/bin/python" "$(dirname "$0")/llama-model.py" "$prefix/model.part"
  mv "$prefix/model.part" "$prefix/model.gguf"
  rm -r "$prefix/hub" "$prefix/venv"
fi
chmod -R a+rX "$prefix"
