name: Godot add-on

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Linux, since a library needs the glibc that built it or a later one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: mkdir built && cargo run --locked --release --manifest-path integrations/godot/Cargo.toml -- built
      - uses: actions/upload-artifact@v7
        with:
          name: addon-${{ matrix.os }}
          path: built
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: addon-*
      - name: Put every library beside one copy of the scripts
        run: |
          cp -r addon-ubuntu-22.04/addons .
          cp -r addon-*/addons/isostep/bin/* addons/isostep/bin
          zip -r isostep-godot.zip addons
      - uses: actions/upload-artifact@v7
        with:
          name: isostep-godot
          path: isostep-godot.zip
      - if: github.event_name == 'release'
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" isostep-godot.zip --repo "$GITHUB_REPOSITORY"
