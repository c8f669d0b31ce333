#!/usr/bin/env bash
# install.sh install|uninstall PREFIX [DESTDIR [PROGRAM]]
# Puts the built program under a prefix, with shell completion and, on Linux, an icon and a menu entry.
set -euo pipefail
cd "$(dirname "$0")/.."

prefix=${2/#\~/$HOME}
[[ $prefix = /* ]] || prefix=$PWD/$prefix
root=${3:-}$prefix
program=${4:-./turnout}

binary=$root/bin/turnout
entry=$root/share/applications/turnout.desktop
icon=$root/share/icons/hicolor/scalable/apps/turnout.svg
bash=$root/share/bash-completion/completions/turnout
fish=$root/share/fish/vendor_completions.d/turnout.fish
zsh=$root/share/zsh/site-functions/_turnout
[ "$prefix" != /usr ] || zsh=$root/share/zsh/vendor-completions/_turnout

if [ "$1" = uninstall ]; then
  rm -f "$binary" "$entry" "$icon" "$bash" "$fish" "$zsh"
  echo "Removed Turnout from $prefix. Your data folder is as it was."
  exit
fi

umask 022
# put FILE writes standard input to a new file, since a running program cannot be written over.
put() { mkdir -p "$(dirname "$1")" && rm -f "$1" && cat >"$1"; }

put "$binary" <"$program"
chmod 755 "$binary"
"$program" completion bash | put "$bash"
"$program" completion fish | put "$fish"
"$program" completion zsh | put "$zsh"
if [ "$(uname)" = Linux ]; then
  put "$icon" <frontend/public/icon.svg
  # A build without a window serves a browser, and needs a terminal in which to be stopped.
  terminal=true
  [[ $(go version -m "$program") != *-tags=desktop* ]] || terminal=false
  { cat build/linux/turnout.desktop; echo "Exec=\"$prefix/bin/turnout\""; echo "Terminal=$terminal"; } | put "$entry"
fi

[ -z "${3:-}" ] || exit 0
echo "Installed $binary"
[[ :$PATH: = *:$prefix/bin:* ]] || echo "Add $prefix/bin to your PATH to run it as \`turnout\`."
