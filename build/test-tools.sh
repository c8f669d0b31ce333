#!/usr/bin/env bash
# Installs the programs that the tests need, where they are missing: a browser, a virtual screen, the window's
# libraries, a C compiler with its library for the window and for the race detector, and an HTTPS proxy.
set -euo pipefail

[ "$(uname)" = Linux ] || exit 0

packages=(xvfb xdotool openbox desktop-file-utils gcc libc6-dev pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev)
command -v chromium >/dev/null || command -v chromium-browser >/dev/null || command -v google-chrome >/dev/null || packages+=(chromium)
command -v caddy >/dev/null || packages+=(caddy)
"$(dirname "$0")/need.sh" "${packages[@]}"
