#!/usr/bin/env bash
# Installs the programs that the browser and window tests need, where they are missing.
set -euo pipefail

[ "$(uname)" = Linux ] || exit 0

missing=()
command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || missing+=(chromium)
command -v Xvfb >/dev/null || missing+=(xvfb)
command -v xdotool >/dev/null || missing+=(xdotool)
pkg-config --exists gtk+-3.0 webkit2gtk-4.1 2>/dev/null || missing+=(gcc pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev)
[ ${#missing[@]} -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "The tests need your system's equivalents of these Debian packages: ${missing[*]}" >&2
  exit 1
fi
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)
echo "Installing for the tests: ${missing[*]}"
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
