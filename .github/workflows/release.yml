# Builds the binary, the wheel and the npm tarballs for each system, and keeps them as artifacts. It publishes nothing.
# This workflow has been linted, but has not been run.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # Linked statically, so that one binary runs with any C library.
          - runner: ubuntu-24.04
            target: x86_64-unknown-linux-musl
          - runner: ubuntu-24.04-arm
            target: aarch64-unknown-linux-musl
          - runner: macos-15
            target: aarch64-apple-darwin
          - runner: macos-15-intel
            target: x86_64-apple-darwin
          - runner: windows-2025
            target: x86_64-pc-windows-msvc
            suffix: .exe
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      TARGET: ${{ matrix.target }}
      HITPROOF: target/${{ matrix.target }}/release/hitproof${{ matrix.suffix }}
      PYTHON: python
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: 3.x
      - uses: actions/setup-node@v7
        with:
          node-version: lts/*
      - name: Build
        run: |
          rustup target add "$TARGET"
          cargo build --release --locked --target "$TARGET"
          packages/build dist
          tar -czf "dist/hitproof-$TARGET.tar.gz" -C "$(dirname "$HITPROOF")" "$(basename "$HITPROOF")"
      - name: Try each package
        working-directory: dist
        run: |
          python -m pip install ./*.whl
          hitproof init python
          python -c 'import hitproof, hitproof_suites as it; hitproof.overlap(it.overlap).check()'
          echo '{}' >package.json
          npm install --offline ./*.tgz
          npm ci --offline
          npx hitproof init javascript
          node -e 'import("./hitproof_suites.mjs").then((it) => require("hitproof").overlap(it.SUITES.overlap).check())'
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            dist/*.whl
            dist/*.tgz
            dist/*.tar.gz
