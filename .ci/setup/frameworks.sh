#!/bin/bash
# Installs mem0 and LangGraph, so that the tests read and edit what those write themselves.
set -euo pipefail

prefix=${MEMSWEEP_TEST_FRAMEWORKS:-/opt/memsweep-frameworks}
[ -x "$prefix/bin/pip" ] || python3 -m venv "$prefix"
"$prefix/bin/pip" install --quiet mem0ai==2.2.1 qdrant-client==1.21.0 faiss-cpu==1.16.1 langgraph==1.3.6 \
  langgraph-checkpoint==4.4.2 langgraph-checkpoint-sqlite==3.2.0 langgraph-checkpoint-postgres==3.3.0 'psycopg[binary]==3.3.11'
