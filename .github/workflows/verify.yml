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
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - run: cargo doc --workspace --no-deps --lib
        env:
          RUSTDOCFLAGS: --deny warnings
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: findings
          if-no-files-found: ignore
          path: |
            fuzz/artifacts
            snapshots/**/*.snap.new
            target/reports

  mutants:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      # HEAD is the pull request merged into its base, which is the first parent.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
      - uses: Swatinem/rust-cache@v2
      - run: cargo mutants --version || cargo install --locked cargo-mutants
      - run: cargo xtask mutants --in-diff HEAD^1 --allow-empty
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: mutants
          if-no-files-found: ignore
          path: mutants.out

  other-processors:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04-arm, macos-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
      - run: cargo test -p tilefall-engine -p tilefall-verify -p snapshots
      - run: cargo xtask verify --junit verify.xml --summary "$GITHUB_STEP_SUMMARY"
      - run: cargo xtask prove --junit prove.xml --summary "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: findings-${{ matrix.runner }}
          if-no-files-found: ignore
          path: |
            verify.xml
            prove.xml
            snapshots/**/*.snap.new

  minimum-rust:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      # This is `rust-version` in Cargo.toml.
      - run: rustup toolchain install 1.89 --profile minimal && rustup default 1.89
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --locked --workspace --all-targets

  windows-libraries:
    if: github.event_name == 'push' || github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - run: rustup target add x86_64-pc-windows-gnu
      - uses: Swatinem/rust-cache@v2
      - run: cargo check --locked --target x86_64-pc-windows-gnu --workspace --exclude tilefall-fuzz --lib

  planted:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask mutants --planted

  proofs:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask prove --deep --summary "$GITHUB_STEP_SUMMARY"
      - run: cargo xtask prove --planted

  coverage:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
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
      - uses: actions/checkout@v6
      - uses: Swatinem/rust-cache@v2
      - run: >-
          cargo xtask verify --deep --seed "$NIGHTLY_SEED" --shard ${{ matrix.shard }}/${{ strategy.job-total }}
          --junit shard-${{ matrix.shard }}.xml --summary "$GITHUB_STEP_SUMMARY"
          --json | tee shard-${{ matrix.shard }}.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: deep-${{ matrix.shard }}
          path: shard-*
          overwrite: true

  deep-coverage-points:
    needs: deep
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          pattern: deep-*
          merge-multiple: true
      - run: .ci/shards shard-*.json | tee -a "$GITHUB_STEP_SUMMARY"

  fuzz-targets:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v6
      - id: list
        working-directory: fuzz/fuzz_targets
        run: jq -nr '"names=\($ARGS.positional | map(ltrimstr("./") | rtrimstr(".rs")))"' --args ./*.rs >>"$GITHUB_OUTPUT"

  fuzz:
    needs: fuzz-targets
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.fuzz-targets.outputs.names) }}
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install nightly --profile minimal
      - uses: Swatinem/rust-cache@v2
      # A cache is never replaced, so each run saves a new one and starts from the latest.
      - id: corpus
        uses: actions/cache/restore@v5
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: corpus.${{ matrix.target }}.${{ github.run_id }}.${{ github.run_attempt }}
          restore-keys: corpus.${{ matrix.target }}.
      - run: cargo fuzz --version || cargo install --locked cargo-fuzz
      # The step's own limit leaves the job time to save the corpus.
      - run: cargo xtask fuzz --nightly --minimize --time 900 ${{ matrix.target }}
        timeout-minutes: 45
      - if: always() && steps.corpus.outcome == 'success'
        uses: actions/cache/save@v5
        with:
          path: fuzz/corpus/${{ matrix.target }}
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: fuzz-${{ matrix.target }}
          path: fuzz/artifacts
