name: Test and bundle

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.13"]
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      # The script asks before it installs system packages.
      - run: ./run test <<< yes

  bundle:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        # A Linux bundle runs on nothing older than the system that built it.
        system: [ubuntu-22.04, windows-2025, macos-15]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: astral-sh/setup-uv@v7
      - run: ./run bundle <<< yes

      - name: Try the portable archive, then the installed package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes xvfb
          xvfb-run -a python resources/packaging/smoke.py dist/*.tar.gz
          sudo apt-get install --yes ./dist/*.deb
          xvfb-run -a python resources/packaging/smoke.py /usr/bin/boundary-lab

      - name: Try the archive
        if: runner.os != 'Linux'
        run: python resources/packaging/smoke.py dist/*.zip

      - uses: actions/upload-artifact@v4
        with:
          name: boundary-lab-${{ runner.os }}
          path: dist/
          compression-level: 0
          if-no-files-found: error
