# Builds everything that a release would hold, and keeps it as artifacts of the run. It publishes nothing.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUSTUP_TOOLCHAIN: "1.95"

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.platform }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { platform: linux-x64-gnu, runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu, manylinux: "2_17" }
          - { platform: linux-arm64-gnu, runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu, manylinux: "2_17" }
          - { platform: darwin-arm64, runner: macos-15, target: aarch64-apple-darwin }
          - { platform: darwin-x64, runner: macos-15-intel, target: x86_64-apple-darwin }
          - { platform: win32-x64-msvc, runner: windows-2022, target: x86_64-pc-windows-msvc }
    env:
      PLATFORM: ${{ matrix.platform }}
    steps:
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal

      - name: The command
        run: |
          cargo build --locked --profile dist --package clawmark-cli
          mkdir -p dist "clawmark-$PLATFORM"
          binary=target/dist/clawmark
          if [ "$RUNNER_OS" = Windows ]; then binary=$binary.exe; fi
          "$binary" demo
          cp "$binary" LICENSE-* README.md "clawmark-$PLATFORM"
          tar -czf "dist/clawmark-$PLATFORM.tar.gz" "clawmark-$PLATFORM"

      - name: The npm packages
        run: |
          npm ci --ignore-scripts --prefix bindings-node
          node bindings-node/scripts/build.mjs --profile dist
          node --eval 'process.exitCode = +!require("./bindings-node").isAccepted(require("./bindings-node").verifyBundle(
            "conformance/cases/claw/plain.claw", { owners: fs.readFileSync("conformance/cases/claw/trusted_keys.txt") }))'
          node bindings-node/scripts/pack.mjs dist "$PLATFORM"

      # On Linux this builds in a container with an old glibc, so it has a target folder of its own.
      - name: The wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          target: ${{ matrix.target }}
          manylinux: ${{ matrix.manylinux || 'auto' }}
          args: --locked --profile dist --manifest-path bindings-python/Cargo.toml --target-dir target/wheel --out dist

      - name: The wheel verifies a bundle
        working-directory: conformance/cases/claw
        run: |
          python -m pip install --no-index --find-links ../../../dist clawmark
          python -c 'import clawmark; clawmark.verify_bundle("plain.claw", owners=open("trusted_keys.txt").read()).raise_if_rejected()'

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: dist
          if-no-files-found: error

  sdist:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUSTUP_TOOLCHAIN }}
          command: sdist
          args: --manifest-path bindings-python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist
          if-no-files-found: error
