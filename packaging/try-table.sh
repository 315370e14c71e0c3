#!/bin/sh
# Opens a table on loopback with the given mm-desktop, and fetches every file of the phones' page.
set -eu
page=$(cd "$(dirname "$0")/../resources/web" && pwd)
home=$(mktemp -d)
mkfifo "$home/link"
mkdir "$home/shared"
cp "$page"/../samples/[12]-*.mmchar "$home/shared"
MM_DESKTOP_HOME=$home QT_QPA_PLATFORM=offscreen \
    "$1" --gm "$home/shared" --open-table --listen 127.0.0.1:0 >"$home/link" &
app=$!
trap 'kill $app; wait $app || true; rm -rf "$home"' EXIT
link=$(timeout 60 head -n 1 "$home/link")
fetch() { curl --silent --show-error --fail --noproxy '*' --max-time 20 "${link%%/#*}/$1"; }

fetch "" | cmp - "$page/index.html"
for file in $(cd "$page" && find * -name '*.js' -o -name '*.css'); do
    fetch "$file" | cmp - "$page/$file"
done
fetch themes/machines.css >/dev/null

# A party in a shared folder needs a key, which shows that PyNaCl loads.
timeout 20 sh -c 'until test -e "$1"; do sleep 0.2; done' - "$home/table-keys/folder.key"
test ! -e "$home/errors.log"
