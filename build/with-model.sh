#!/usr/bin/env bash
# Runs a command while llama.cpp serves a small real model at OLLAMA_HOST, the connection for local servers.
# MODEL_FILE names a GGUF file of your own; otherwise SmolLM2-360M-Instruct is fetched.
set -euo pipefail
tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
port="${MODEL_PORT:-18791}"
mkdir -p "$tools"

PATH="$PATH:$tools/llama/bin"
if ! command -v llama-server >/dev/null; then
  command -v micromamba >/dev/null || { echo "Install llama.cpp's llama-server, or micromamba to fetch it." >&2; exit 1; }
  micromamba create -q -y -p "$tools/llama" -c conda-forge llama.cpp
fi

if [ -z "${MODEL_FILE:-}" ]; then
  MODEL_FILE="$tools/smollm2-360m-instruct.gguf"
  if [ ! -f "$MODEL_FILE" ]; then
    python3 -m venv "$tools/python"
    "$tools/python/bin/pip" install -q gguf huggingface_hub ml_dtypes safetensors
    "$tools/python/bin/python" "$(dirname "$0")/to-gguf.py" HuggingFaceTB/SmolLM2-360M-Instruct "$MODEL_FILE.part"
    mv "$MODEL_FILE.part" "$MODEL_FILE"
  fi
fi

# Without the penalty, a model this small repeats one list item until it is cut off.
llama-server --model "$MODEL_FILE" --alias small --host 127.0.0.1 --port "$port" --ctx-size 8192 --parallel 1 \
  --flash-attn off --seed 1 --repeat-penalty 1.15 --repeat-last-n 256 >"$tools/llama.log" 2>&1 &
server=$!
trap 'kill $server' EXIT
curl --silent --fail --retry 60 --retry-delay 1 --retry-all-errors --output /dev/null "http://127.0.0.1:$port/health" ||
  { echo "llama-server did not start; see $tools/llama.log" >&2; exit 1; }

OLLAMA_HOST="127.0.0.1:$port" "$@"
