"""Telling the user what came of each of several files."""

from collections import Counter
from collections.abc import Iterable, Sequence
from time import monotonic

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.cells import TextCell
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.grid import Grid
from mm_desktop.desktop.widgets.layout import Panel, column, fill
from mm_desktop.desktop.widgets.model import Cell, Column
from mm_desktop.desktop.widgets.text import Label, show_message
from mm_desktop.desktop.widgets.timers import soon
from mm_desktop.drawing.painter import RIGHT, TextStyle
from mm_desktop.views.english import listed
from mm_desktop.views.file_results import FileResult
from mm_desktop.views.marks import Tone

_WORK_SECONDS = 0.04
"""How long results are worked out for, before the window gets a turn."""
_FITS_A_ROW = 80
_URGENCY = {Tone.BAD: 0, Tone.WARNING: 1, Tone.GOOD: 2}


def report(parent: QWidget, results: Sequence[FileResult]) -> None:
    """Tell of one result in a passing message, and of several in a list."""
    if len(results) > 1:
        ReportDialog(parent, "Your files", results)
    elif results:
        show_message(parent, str(results[0]))


class ReportDialog(Dialog):
    """A list of results, with the problems first. It fills as a slow iterator produces them."""

    def __init__(self, parent: QWidget, title: str, results: Iterable[FileResult]) -> None:
        super().__init__(parent, title, "Working…", 760)
        self.results: list[FileResult] = []
        self._coming = iter(results)
        self.list = Grid("Results", [Column("", 200, 1), Column("", 130)], (50, 50), "Nothing.")
        self.list.moved.connect(self._show_detail)
        self.detail = Label(role="small", wrap=True)
        self.add((Panel(column(self.list, margin=6)), 1), self.detail)
        done = Button("Done", self.accept, "primary")
        fill(self.footer, [None, done])
        # Closing the list early must not leave the work half done.
        self.finished.connect(self.finish_work)
        self._work()
        self.present(460)
        done.setFocus()

    def finish_work(self) -> None:
        """Work out all the remaining results now."""
        self.results.extend(self._coming)

    def _work(self) -> None:
        stop_at = monotonic() + _WORK_SECONDS
        for result in self._coming:
            self.results.append(result)
            if monotonic() > stop_at:
                self.intro.display(f"Working… {len(self.results):,} so far.")
                soon(self, self._work)
                return
        self.results.sort(key=lambda result: _URGENCY.get(result.tone, len(_URGENCY)))
        counts = Counter(result.outcome.lower() for result in self.results)
        summary = listed(f"{count:,} {outcome}" for outcome, count in counts.items())
        self.intro.display(f"{summary}." if summary else "")
        self.list.show_rows([_cells(result) for result in self.results])
        self.list.set_current(0)

    def _show_detail(self) -> None:
        """Write out under the list a detail that may not fit its row."""
        at = self.list.current_row
        detail = "" if at is None else self.results[at].detail
        self.detail.display(detail if len(detail) > _FITS_A_ROW else "")


def _cells(result: FileResult) -> list[Cell]:
    return [
        TextCell(result.name, result.detail, TextStyle(15, bold=True)),
        TextCell(result.outcome, "", TextStyle(14, result.tone, True), RIGHT),
    ]
