#!/usr/bin/env bash
# Installs the programs that the browser, window and package tests need, where they are missing.
set -euo pipefail

[ "$(uname)" = Linux ] || exit 0

packages=(xvfb xdotool openbox desktop-file-utils gcc pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev)
command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || packages+=(chromium)
"$(dirname "$0")/need.sh" "${packages[@]}"
