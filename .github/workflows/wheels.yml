name: wheels

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, macos-latest, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      # The package's LICENSE is a symbolic link, which Git for Windows would check out as a path.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v6
      # This is the oldest version that the one abi3 wheel serves.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          manylinux: auto
          args: --release --locked --out dist --manifest-path crates/tilefall-python/Cargo.toml
      - run: python -m pip install "$(echo dist/*.whl)[gymnasium]" pytest
      # These three need the command or the reference engine, which `.ci/python` builds.
      - run: >-
          python -m pytest crates/tilefall-python
          --ignore crates/tilefall-python/tests/test_vectors.py
          --ignore crates/tilefall-python/tests/test_long_games.py
          --ignore crates/tilefall-python/tests/test_match.py
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.runner }}
          path: dist
