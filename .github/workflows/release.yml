name: Release

# A tag makes a draft release with the command for each system, and the npm packages. A run by hand only builds and
# tests them, unless it is told to publish.
on:
  push:
    tags: ['v*']
  workflow_dispatch:
    inputs:
      publish:
        description: Publish the packages to npm. Run it on the release's tag.
        type: boolean
        default: false

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          # The containers fix the oldest glibc that the command runs on, at 2.36.
          - { system: linux-x64, os: ubuntu-24.04, container: 'rust:1-bookworm' }
          - { system: linux-arm64, os: ubuntu-24.04-arm, container: 'rust:1-bookworm' }
          - { system: darwin-x64, os: macos-15-intel }
          - { system: darwin-arm64, os: macos-15 }
          # With the C runtime linked in, it needs no redistributable.
          - { system: win32-x64, os: windows-2025, rustflags: -Ctarget-feature=+crt-static }
          - { system: win32-arm64, os: windows-11-arm, rustflags: -Ctarget-feature=+crt-static }
    name: build (${{ matrix.system }})
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo install --locked --path harness --root built
        env:
          RUSTFLAGS: ${{ matrix.rustflags }}
          CARGO_PROFILE_RELEASE_STRIP: symbols
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.system }}
          path: built/bin
          if-no-files-found: error

  pack:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v8
        with:
          pattern: '{linux,darwin,win32}-*'
          path: ${{ runner.temp }}/commands
      - name: Check the tag against the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      - run: npm ci && .ci/pack "$RUNNER_TEMP/commands" release
      - name: Archive each command
        run: |
          for build in "$RUNNER_TEMP"/commands/*/; do
            chmod +x "$build"isostep* && cp LICENSE-* "$build"
            tar -czf "release/isostep-$(basename "$build").tar.gz" -C "$build" .
          done
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: release

  # As a web team would use it: no checkout and no Rust.
  try:
    needs: pack
    strategy:
      matrix:
        include:
          - { system: linux-x64, os: ubuntu-24.04 }
          - { system: linux-arm64, os: ubuntu-24.04-arm }
          - { system: darwin-x64, os: macos-15-intel }
          - { system: darwin-arm64, os: macos-15 }
          - { system: win32-x64, os: windows-2025 }
          - { system: win32-arm64, os: windows-11-arm }
    name: try (${{ matrix.system }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 15
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: npm init --yes && npm install --offline ./isostep-[0-9]*.tgz ./isostep-cli-"$SYSTEM"-*.tgz
        env:
          SYSTEM: ${{ matrix.system }}
      - run: npx --no isostep verify --platforms native,node

  draft:
    needs: try
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes 'See CHANGELOG.md.' ./*
        env:
          GH_TOKEN: ${{ github.token }}

  publish:
    needs: try
    if: inputs.publish && github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: actions/download-artifact@v8
        with:
          name: release
      # The main package goes last, so that no lock file is ever written without the others.
      - run: |
          npm config set "$(npm config get registry | sed 's/^https://'):_authToken" "$NPM_TOKEN"
          for tarball in ./isostep-cli-*.tgz ./isostep-[0-9]*.tgz; do npm publish --access public "$tarball"; done
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
