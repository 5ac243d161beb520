name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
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
        # A Linux bundle runs only on systems as new as the one that made it.
        os: [ubuntu-22.04, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install what Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y --no-install-recommends < scripts/debian-packages.txt
      - name: Check and test
        run: python scripts/check.py
      - name: Bundle
        if: ${{ !cancelled() }}
        run: python scripts/bundle.py --archive
      - name: Try the bundle
        if: ${{ !cancelled() }}
        run: |
          program=dist/carcanet/carcanet
          if [ "$RUNNER_OS" = macOS ]; then program=dist/Carcanet.app/Contents/MacOS/carcanet; fi
          "$program" selfplay --games 8 --jobs 2 --expansions all | grep Digest
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: carcanet-${{ matrix.os }}
          path: dist/carcanet-*
          if-no-files-found: error

  wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.14"
      - run: pip install ".[dev]"
      - run: python scripts/wheels.py
      - name: Install what Qt needs
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y --no-install-recommends < scripts/debian-packages.txt
      - run: python scripts/wheels.py --codec
