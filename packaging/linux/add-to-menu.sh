#!/bin/sh
# Adds MM Desktop to this user's applications menu, and makes its files open with a double click.
# Run it again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/mime/packages" "$data/icons/hicolor/scalable/apps"
cp "$here/mm-desktop.xml" "$data/mime/packages/"
cp "$here/_internal/mm_desktop/resources/icons/mm-desktop.svg" "$data/icons/hicolor/scalable/apps/"
quoted=$(printf '%s' "$here" | sed -e 's/\\/\\\\\\\\/g' -e 's/["`$]/\\\\&/g' -e 's/%/%%/g')
{
    grep -v '^Exec=' "$here/mm-desktop.desktop"
    printf 'Exec="%s/mm-desktop" %%F\n' "$quoted"
} > "$data/applications/mm-desktop.desktop"
if command -v update-mime-database >/dev/null; then update-mime-database "$data/mime"; fi
if command -v update-desktop-database >/dev/null; then update-desktop-database "$data/applications"; fi
echo "MM Desktop is in your applications menu."
