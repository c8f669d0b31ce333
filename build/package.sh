#!/usr/bin/env bash
# package.sh [deb|windows|archives|macos]...
# Builds packages into dist/, with their checksums. By default, all that this system can build.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

version=$(sed -n 's/^const version = "\(.*\)"$/\1/p' app/app.go)
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work" rsrc_windows_amd64.syso' EXIT

# compile OS/ARCH FILE [FLAGS...]
compile() { GOOS=${1%/*} GOARCH=${1#*/} go build -ldflags "-s -w" -o "$2" "${@:3}" .; }
add_licences() { mkdir -p "$1" && cp LICENSE "$1/LICENSE.txt" && cp "$dist/THIRD-PARTY-LICENCES.txt" "$1"; }
draw_icon() { rsvg-convert --width "$1" --height "$1" --output "$2" frontend/public/icon.svg; }

deb() {
  build/need.sh gcc pkg-config libgtk-3-dev libwebkit2gtk-4.1-dev
  local root=$work/deb arch glibc
  arch=$(dpkg --print-architecture)
  glibc=$(getconf GNU_LIBC_VERSION)
  CGO_ENABLED=1 compile "linux/$(go env GOARCH)" "$work/turnout" -tags desktop,production,webkit2_41
  build/install.sh install /usr "$root" "$work/turnout"
  add_licences "$root/usr/share/doc/turnout"
  mv "$root"/usr/share/doc/turnout/{LICENSE.txt,copyright}
  mkdir "$root/DEBIAN"
  sed -e "s/@VERSION@/$version/" -e "s/@ARCH@/$arch/" -e "s/@GLIBC@/${glibc#* }/" -e "s/@SIZE@/$(du -sk "$root/usr" | cut -f1)/" \
    build/linux/control >"$root/DEBIAN/control"
  (cd "$root" && find usr -type f -exec md5sum {} + >DEBIAN/md5sums)
  dpkg-deb --root-owner-group -Zgzip -z6 --build "$root" "$dist/turnout_${version}_$arch.deb" >/dev/null
}

windows() {
  build/need.sh nsis librsvg2-bin
  [ -x .tools/go-winres ] || GOBIN=$PWD/.tools go install github.com/tc-hib/go-winres@v0.3.3
  local files=$work/windows
  add_licences "$files"
  CGO_ENABLED=0 compile windows/amd64 "$files/bin/turnout.exe"
  draw_icon 256 "$work/icon.png"
  cp build/installer/winres.json "$work"
  .tools/go-winres make --in "$work/winres.json" --arch amd64 --out rsrc --product-version "$version" --file-version "$version"
  # A Windows program has either a window or a console, so the installer holds one of each.
  CGO_ENABLED=0 compile windows/amd64 "$files/Turnout.exe" -tags desktop,production -ldflags "-s -w -H windowsgui"
  .tools/go-winres extract --dir "$work/resources" "$files/Turnout.exe"
  rm rsrc_windows_amd64.syso
  makensis -V2 -WX -DVERSION="$version" -DFILES="$files" -DICON="$(echo "$work"/resources/*.ico)" \
    -DOUT="$dist/turnout_${version}_windows_amd64_setup.exe" build/installer/turnout.nsi
}

archives() {
  build/need.sh zip
  local target name
  for target in ${TARGETS:-linux/$(go env GOARCH) darwin/arm64 darwin/amd64 windows/amd64}; do
    name=turnout_${version}_${target/\//_}_cli
    name=${name/darwin/macos}
    add_licences "$work/$name"
    CGO_ENABLED=0 compile "$target" "$work/$name/"
    case $target in
      windows/*) rm -f "$dist/$name.zip" && (cd "$work" && zip -qr "$dist/$name.zip" "$name") ;;
      *) tar -C "$work" --owner=0 --group=0 -czf "$dist/$name.tar.gz" "$name" ;;
    esac
  done
}

macos() {
  command -v rsvg-convert >/dev/null || brew install librsvg
  local app=$work/image/Turnout.app arch size
  add_licences "$app/Contents/Resources"
  mkdir "$app/Contents/MacOS" "$work/icon.iconset"
  for arch in arm64 amd64; do
    CGO_ENABLED=1 CGO_LDFLAGS="-framework UniformTypeIdentifiers" MACOSX_DEPLOYMENT_TARGET=13.3 \
      compile "darwin/$arch" "$work/$arch" -tags desktop,production
  done
  lipo -create -output "$app/Contents/MacOS/turnout" "$work/arm64" "$work/amd64"
  for size in 16 32 128 256 512; do
    draw_icon "$size" "$work/icon.iconset/icon_${size}x$size.png"
    draw_icon $((size * 2)) "$work/icon.iconset/icon_${size}x$size@2x.png"
  done
  iconutil --convert icns --output "$app/Contents/Resources/icon.icns" "$work/icon.iconset"
  sed "s/@VERSION@/$version/" build/macos/Info.plist >"$app/Contents/Info.plist"
  codesign --force --sign - "$app" # an ad hoc signature, without which Apple silicon runs nothing
  ln -s /Applications "$work/image/Applications"
  hdiutil create -quiet -ov -volname Turnout -srcfolder "$work/image" "$dist/turnout_${version}_macos.dmg"
}

if [ $# = 0 ]; then
  rm -rf "$dist"
  if [ "$(uname)" = Darwin ]; then set -- macos; else set -- deb windows archives; fi
fi
mkdir -p "$dist"
go run ./build/licences >"$dist/THIRD-PARTY-LICENCES.txt"
for package in "$@"; do
  echo "Building: $package"
  case $package in
    deb) deb ;;
    windows) windows ;;
    archives) archives ;;
    macos) macos ;;
    *) echo "There is no package named $package." >&2 && exit 2 ;;
  esac
done
cd "$dist"
shasum --algorithm 256 turnout_* THIRD-PARTY-LICENCES.txt | tee SHA256SUMS
