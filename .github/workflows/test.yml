# simcore's own tests, on each system with the oldest and the newest Python. A workspace gets no copy of this.
name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash # PowerShell would go on after a command fails
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - name: Install simcore with its tested versions
        run: |
          python -m pip install "pip>=25.1"
          python -m pip install --constraint constraints.txt --only-binary :all: --editable ".[tune]" --group test
      - name: Install a browser for the pages
        run: python -m playwright install chromium
      - name: Test
        run: python -m pytest -n auto --dist loadgroup -m "not slow" -rs

  lint-and-pins:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: make lint check-pins
