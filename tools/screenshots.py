"""The manual's pictures: `python -m tools.screenshots`.

With a FOLDER, it saves every screen in every theme there instead.
Phones have their own: `tools.phone_screenshots`.
"""

import sys
import tempfile
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from mm_desktop.pdf import export
from tests.driver import User, qt_arguments
from tests.making import ILSE, sample, workspace_at
from tests.tour import tour

IN_THE_MANUAL = {
    "dark": {
        "sheet",
        "hit",
        "affliction",
        "long-rest",
        "chronicle",
        "gm",
        "gm-display-condition",
        "feature",
        "gear",
        "later-copy",
        "my-table",
        "gm-scene-enlarged",
    },
    "light": {"wizard-2", "faunae", "update-from-paper"},
}


def printed_page(path):
    printout = export.compose(export.PrintJob("a4", [sample(ILSE)]))
    image = QImage(printout.width, printout.height, QImage.Format.Format_Grayscale8)
    image.fill("white")
    with QPainter(image) as painter:
        printout.draw(painter, 0)
    image.save(str(path))


if __name__ == "__main__":
    everything = Path(sys.argv[1]) if sys.argv[1:] else None
    folder = everything or Path(__file__).parents[1] / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    qt = QApplication(qt_arguments())
    for theme in ("dark", "light", "contrast") if everything else IN_THE_MANUAL:
        with tempfile.TemporaryDirectory() as home, User(workspace_at(Path(home) / "home")) as user:
            user.app.apply_settings(user.workspace.settings.but(theme=theme))
            for name, window in tour(user, (1366, 740)):
                if everything:
                    window.grab().save(str(folder / f"{theme}-{name}.png"))
                elif name in IN_THE_MANUAL[theme]:
                    window.grab().save(str(folder / f"{name}.png"))
    printed_page(folder / "printed.png")
