# Builds the app for each system, and for a tag such as v1.0 drafts a release with them. This file has not been run.
name: Release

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
          # An app runs on its builder's system and newer ones, so each is the oldest that will do.
          - { system: ubuntu-22.04, program: dist/Pipsight/pipsight }
          - { system: macos-15, program: dist/Pipsight.app/Contents/MacOS/pipsight }
          - { system: windows-2022, program: dist/Pipsight/pipsight.com }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libgl1 libglib2.0-0
      - run: python app/build.py
      - name: Score a photo with it
        run: ${{ matrix.program }} score sample_images/roll.jpg --lang en | grep -F "1 2 2 5 6"
      - if: runner.os == 'macOS'
        run: plutil -extract NSCameraUsageDescription raw dist/Pipsight.app/Contents/Info.plist
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/Pipsight-*
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" Pipsight-* --draft --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
