# A tag such as v1.2.3 builds every package, and drafts a release that holds them.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  package:
    strategy:
      matrix:
        # The .deb needs the C library that it was built with, or a later one, so this Ubuntu is an old one.
        runner: [ubuntu-22.04, macos-latest]
    runs-on: ${{ matrix.runner }}
    env:
      GOFLAGS: -trimpath
      TARGETS: linux/amd64 linux/arm64 darwin/arm64 darwin/amd64 windows/amd64
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag names the program's version
        run: test "$(CGO_ENABLED=0 go run . --version)" = "turnout version ${GITHUB_REF_NAME#v}"
      - run: make package
      - name: Make a plan with the packaged program
        run: |
          if [ "$RUNNER_OS" = macOS ]; then
            hdiutil attach -mountpoint "$RUNNER_TEMP/image" dist/*.dmg
            PATH="$RUNNER_TEMP/image/Turnout.app/Contents/MacOS:$PATH"
          else
            sudo apt-get install -y ./dist/*.deb
          fi
          turnout run --text "I am 31, earn 85k a year, and pay 1,600 in rent."
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: |
            dist/*
            !dist/SHA256SUMS

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum turnout_* THIRD-PARTY-LICENCES.txt > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --notes "These packages are unsigned. See docs/install.md." ./*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
