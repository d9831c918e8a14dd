# For whoever hosts the repository on GitHub. This file has not been run: so far Pipsight has met only Linux.
name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 xdotool xvfb
      - run: python -m pip install -e ".[test]"
      - run: pipsight score sample_images/roll.jpg
      - run: python -m pytest -m "not slow and not training"
        env:
          CI: "" # other people's photos are not in the repository, so the tests that need them must skip, not fail
