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
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          # Some tests play against an earlier commit.
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install what Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y --no-install-recommends < scripts/debian-packages.txt
      - run: python scripts/check.py

  bundle:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux bundle runs only on systems as new as the one that made it.
          - { os: ubuntu-latest, container: "ubuntu:22.04" }
          - { os: windows-latest }
          - { os: macos-latest }
          - { os: macos-15-intel }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - name: Install what Qt and PyInstaller need
        if: runner.os == 'Linux'
        env:
          DEBIAN_FRONTEND: noninteractive
        run: |
          apt-get update
          xargs apt-get install -y --no-install-recommends binutils ca-certificates libffi8 < scripts/debian-packages.txt
          # The runner's own Pythons are built for its newer system.
          echo AGENT_TOOLSDIRECTORY=/opt/pythons >> "$GITHUB_ENV"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: python scripts/bundle.py --archive
      - name: Try the bundle
        run: |
          program=dist/carcanet/carcanet
          if [ "$RUNNER_OS" = macOS ]; then program=dist/Carcanet.app/Contents/MacOS/carcanet; fi
          "$program" selfplay --games 8 --jobs 2 --expansions all | grep Digest
      - uses: actions/upload-artifact@v6
        with:
          name: carcanet-${{ matrix.os }}
          path: dist/carcanet-*
          if-no-files-found: error

  wheels:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - run: pip install ".[dev]"
      - run: python scripts/wheels.py
      - name: Install what Qt needs
        run: |
          sudo apt-get update
          xargs sudo apt-get install -y --no-install-recommends < scripts/debian-packages.txt
      - run: python scripts/wheels.py --codec
