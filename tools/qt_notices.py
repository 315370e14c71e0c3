"""Gather the notices of what Qt includes, which its wheels leave out, for the builds to carry.

`python -m tools.qt_notices QTBASE` reads the unpacked source of qtbase, and writes a file for that
series of Qt in packaging/licences.
"""

import argparse
import json
import re
from pathlib import Path

MODULES = ("qtcore", "qtgui", "qtwidgets", "qtprintsupport", "qtdbus", "qtopengl")
"""Those that a build carries."""
LICENCES = Path(__file__).parent.parent / "packaging" / "licences"


def as_list(value):
    return [value] if isinstance(value, str) else value


def notice(part, folder, source):
    """One part's name, copyright and licence. `folder` has its qt_attribution.json."""
    lines = ["=" * 79, f"{part['Name']} {part.get('Version', '')}".strip(), part["License"], ""]
    lines += as_list(part.get("Copyright", []))
    names = as_list(part.get("LicenseFiles") or part.get("LicenseFile", []))
    files = [folder / name for name in names]
    if not files:  # It is under standard licences, which Qt keeps in one place.
        ids = re.split(r" (?:AND|OR|WITH) ", part["LicenseId"])
        files = [source / "LICENSES" / f"{each}.txt" for each in ids]
    if "CopyrightFile" in part:
        files.insert(0, folder / part["CopyrightFile"])
    if part["Id"] == "freetype":  # Its licence file only points to this one.
        files.append(source / "LICENSES" / "FTL.txt")
    for file in files:
        lines += ["", file.read_text(encoding="utf-8", errors="replace").strip()]
    return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, metavar="QTBASE")
    source = parser.parse_args().source
    settings = (source / ".cmake.conf").read_text(encoding="utf-8")
    version = re.search(r'QT_REPO_MODULE_VERSION "(.+)"', settings)[1]
    notices = [f"What Qt {version} includes of the work of others, on one system or another."]
    for path in sorted((source / "src").rglob("qt_attribution.json")):
        parts = json.loads(path.read_text(encoding="utf-8"), strict=False)
        for part in parts if isinstance(parts, list) else [parts]:
            is_shipped = "libs" in part.get("QtParts", ["libs"]) and "android" not in part["Id"]
            if is_shipped and part["QDocModule"] in MODULES:
                notices.append(notice(part, path.parent, source))
    target = LICENCES / f"Qt-{version.rpartition('.')[0]}-third-party.txt"
    target.write_text("\n\n".join(notices) + "\n", encoding="utf-8")
    print(f"Wrote {len(notices) - 1} notices to {target}.")


if __name__ == "__main__":
    main()
