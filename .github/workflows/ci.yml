name: Test, build and release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: The tag names this version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python -c 'import mm_desktop; print(mm_desktop.__version__)')"
      - run: .ci/run

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
        # Python 3.11 gets the pinned PySide6, and 3.13 the newest: see pyproject.toml.
        python: ["3.11", "3.13"]
        exclude:
          - { os: ubuntu-24.04, python: "3.11" } # `check` tests that.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python packaging/launch.py --yes test

  build:
    strategy:
      fail-fast: false
      matrix:
        # A Linux build needs a system as new as the one that built it, so take the oldest.
        os: [ubuntu-22.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Build, within 50 MiB
        run: python packaging/launch.py --yes build

      - name: Try the Linux build
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends xvfb xauth xdotool qpdf
          xvfb-run -a packaging/try-build.sh
      - name: Try the installer
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          $PSNativeCommandUseErrorActionPreference = $true
          $app = "$env:LOCALAPPDATA\Programs\MM Desktop"
          Start-Process dist\mm-desktop-setup.exe /S -Wait
          & "$app\mm-sheet.exe" pdf resources\samples\1-odo-pell.mmchar -o sheet.pdf
          & "$app\mm-sheet.exe" show sheet.pdf
          Start-Process "$app\uninstall-mm-desktop.exe" /S -Wait
          if (Test-Path "$app\_internal") { throw "The uninstaller left files behind." }
      - name: Try the disk image
        if: runner.os == 'macOS'
        run: |
          hdiutil attach dist/mm-desktop-*.dmg -mountpoint "$RUNNER_TEMP/image"
          app="$RUNNER_TEMP/image/MM Desktop.app"
          codesign --verify --deep "$app"
          "$app/Contents/MacOS/mm-sheet" pdf resources/samples/1-odo-pell.mmchar -o sheet.pdf
          "$app/Contents/MacOS/mm-sheet" show sheet.pdf

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.os }}
          path: dist/mm-desktop-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [check, test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write # Only this job may write, and it runs none of the project's code.
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: downloads
          merge-multiple: true
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          docs="$GITHUB_SERVER_URL/$GH_REPO/blob/$GITHUB_REF_NAME"
          gh release create "$GITHUB_REF_NAME" downloads/* --verify-tag \
            --title "MM Desktop ${GITHUB_REF_NAME#v}" \
            --notes "[Which file to take]($docs/docs/installing.md), and [what is new]($docs/CHANGELOG.md)."
