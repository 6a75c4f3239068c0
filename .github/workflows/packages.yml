name: Packages

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup update stable && mkdir -p target/dist
      - name: The command
        # It relies on process groups and signals. On Windows, the Linux build runs under WSL.
        if: runner.os != 'Windows'
        run: |
          cargo build --locked --release --package planward
          tar -czf "target/dist/planward-$RUNNER_OS-$RUNNER_ARCH.tar.gz" -C target/release planward
      - name: The wheel
        run: pipx run maturin build --locked --release --manifest-path bindings-python/Cargo.toml --out target/dist
      - name: The Node package
        run: |
          npm ci # Its `prepare` script builds the package.
          npm pack ./bindings-node --pack-destination target/dist
      - uses: actions/upload-artifact@v4
        with:
          name: planward-${{ runner.os }}-${{ runner.arch }}
          path: target/dist

  portable:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup update stable && cargo xtask package wasm vscode
      - uses: actions/upload-artifact@v4
        with:
          name: planward-portable
          path: target/dist
