name: verify

on:
  push:
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  NIGHTLY_SEED: ${{ github.run_id }}

jobs:
  check:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: findings
          if-no-files-found: ignore
          path: |
            fuzz/artifacts
            snapshots/**/*.snap.new

  other-processors:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo test -p tilefall-engine -p tilefall-verify -p snapshots
      - run: cargo xtask verify
      - run: cargo xtask prove

  minimum-rust:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      # This is `rust-version` in Cargo.toml.
      - run: rustup toolchain install 1.89 --profile minimal && rustup default 1.89
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --locked --workspace --all-targets

  windows-libraries:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - run: rustup target add x86_64-pc-windows-gnu
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --locked --target x86_64-pc-windows-gnu --workspace --exclude tilefall-fuzz --lib

  planted:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask mutants --planted

  proofs:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask prove --deep
      - run: cargo xtask prove --planted

  coverage:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: rustup component add llvm-tools
      - uses: Swatinem/rust-cache@v2
      - run: cargo install --locked cargo-llvm-cov
      - run: cargo xtask coverage

  deep:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask verify --deep --seed "$NIGHTLY_SEED" --shard ${{ matrix.shard }}/4 2>&1 | tee report.txt
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: deep-${{ matrix.shard }}
          path: report.txt

  fuzz:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: [popstar, samegame, samegame-play, gravity, puyo-plan, puyo-drops, tsu, link, shisen, boj11559, mooyo, uva710, parsers, round-trip, one-edit]
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install nightly --profile minimal
      - uses: Swatinem/rust-cache@v2
      # A cache is never replaced, so each run saves a new one and starts from the latest.
      - uses: actions/cache@v4
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: corpus.${{ matrix.target }}.${{ github.run_id }}
          restore-keys: corpus.${{ matrix.target }}.
      - run: cargo fuzz --version || cargo install --locked cargo-fuzz
      - run: cargo xtask fuzz --nightly --time 900 ${{ matrix.target }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: fuzz-${{ matrix.target }}
          path: fuzz/artifacts
