#!/usr/bin/env bash
# Runs a command while Ollama serves SmolLM2-1.7B-Instruct as ollama/smollm2 at OLLAMA_HOST.
# The server has its default settings, except for its port (MODEL_PORT) and its folder of models.
set -euo pipefail
build="$(cd "$(dirname "$0")" && pwd)"
tools="$(dirname "$build")/.tools"
mkdir -p "$tools"

PATH="$PATH:$tools/ollama/bin"
if ! command -v ollama >/dev/null; then
  command -v micromamba >/dev/null || { echo "Install Ollama, or micromamba to fetch it." >&2; exit 1; }
  micromamba create -q -y -p "$tools/ollama" -c conda-forge 'ollama=*=cpu*'
fi

unset "${!OLLAMA_@}"
export OLLAMA_HOST="127.0.0.1:${MODEL_PORT:-18791}"
if ollama list >/dev/null 2>&1; then
  echo "A server already answers at $OLLAMA_HOST. Stop it, or set MODEL_PORT." >&2
  exit 1
fi

OLLAMA_MODELS="$tools/ollama-models" ollama serve >"$tools/ollama.log" 2>&1 &
server=$!
trap 'kill $server' EXIT
curl --silent --fail --retry 60 --retry-delay 1 --retry-all-errors --output /dev/null "http://$OLLAMA_HOST" ||
  { echo "Ollama did not start; see $tools/ollama.log" >&2; exit 1; }

if ! ollama show smollm2 >/dev/null 2>&1; then
  python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install -q gguf huggingface_hub ml_dtypes safetensors
  "$tools/python/bin/python" "$build/to-gguf.py" HuggingFaceTB/SmolLM2-1.7B-Instruct "$tools/smollm2.gguf"
  cp "$build/Modelfile" "$tools/Modelfile"
  ollama create smollm2 --file "$tools/Modelfile"
  rm "$tools/smollm2.gguf" "$tools/Modelfile"
fi

"$@"
