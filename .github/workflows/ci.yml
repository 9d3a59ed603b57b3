name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  checks:
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          # The corpus is checked against the whole history.
          fetch-depth: 0
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      # In a container the checkout belongs to another user, which git refuses by default.
      - run: git config --global --add safe.directory "$PWD"
      - run: .ci/run

  # The action as its users call it, on the starter game.
  action:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo run --locked -- new --game "$RUNNER_TEMP/game" --isostep-path .
      - uses: ./
        with:
          working-directory: ${{ runner.temp }}/game
          game: .
          platforms: native,node,chromium

  # Each machine compares its own runtimes. The last job compares the machines.
  verify:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { machine: linux-x86_64, os: ubuntu-24.04, runtimes: 'node,bun,chromium,firefox' }
          - { machine: linux-aarch64, os: ubuntu-24.04-arm, runtimes: 'node,bun' }
          - { machine: macos-x86_64, os: macos-15-intel, runtimes: 'node,bun,jsc,chromium' }
          - { machine: macos-aarch64, os: macos-15, runtimes: 'node,bun,jsc,chromium' }
          - { machine: windows-x86_64, os: windows-2025, runtimes: 'node,bun,chromium,firefox' }
          - { machine: windows-aarch64, os: windows-11-arm, runtimes: 'node,chromium' }
    name: verify (${{ matrix.machine }})
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - uses: oven-sh/setup-bun@v2
        if: contains(matrix.runtimes, 'bun')
      - run: >-
          cargo run --locked --release -- verify
          --platforms native,native-scalar,${{ matrix.runtimes }}
          --machine ${{ matrix.machine }} --out run
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: run-${{ matrix.machine }}
          path: run
          if-no-files-found: error

  report:
    needs: verify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v8
        with:
          pattern: run-*
          path: runs
      - run: cargo run --locked -- merge runs/* --out report
      - name: Write the job summary
        if: ${{ !cancelled() }}
        run: cat report/report.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: determinism-report
          path: report
      - name: Fail if a machine is missing from the report
        if: needs.verify.result != 'success'
        run: exit 1
