#!/bin/sh
# Opens a sample in the Linux build, in a real X window, prints a PDF with it, and opens a table.
# Needs xdotool, qpdf and curl, and an X server: xvfb-run -a packaging/try-build.sh
set -eu
build=$(cd "$(dirname "$0")/../dist/mm-desktop" && pwd)
sample=$build/_internal/mm_desktop/resources/samples/2-brannoch-vey.mmchar
MM_DESKTOP_HOME=$(mktemp -d)
export MM_DESKTOP_HOME QT_QPA_PLATFORM=xcb
"$build/mm-desktop" "$sample" &
app=$!
trap 'kill $app; wait $app || true; rm -rf "$MM_DESKTOP_HOME"' EXIT
timeout 60 xdotool search --sync --onlyvisible --name "Brannoch Vey" >/dev/null
"$build/mm-sheet" pdf "$sample" --reference -o "$MM_DESKTOP_HOME/sheet.pdf"
qpdf --check "$MM_DESKTOP_HOME/sheet.pdf" >/dev/null
"$build/mm-sheet" show "$MM_DESKTOP_HOME/sheet.pdf" --json | grep -q '"name": "Brannoch Vey"'
kill -0 $app
test ! -e "$MM_DESKTOP_HOME/errors.log"
"$(dirname "$0")/try-table.sh" "$build/mm-desktop"
echo "The build opens a window, prints a PDF, and serves phones."
