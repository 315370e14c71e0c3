name: Test and build

on: [push, pull_request]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        uses: actions/setup-node@v4
        with:
          node-version: "20"
      - if: runner.os == 'Linux'
        run: .ci/run
      - if: runner.os != 'Linux'
        shell: bash
        run: |
          python packaging/launch.py test
          python packaging/launch.py build
          dist/mm-desktop/mm-sheet pdf resources/samples/1-odo-pell.mmchar -o sheet.pdf
          dist/mm-desktop/mm-sheet show sheet.pdf
      - uses: actions/upload-artifact@v4
        with:
          name: mm-desktop-${{ matrix.os }}
          path: dist/mm-desktop-*
