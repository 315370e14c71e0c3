"""Asking what to do with a copy of a character, or of a pack, that this laptop has already."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.dialogs import Dialog
from mm_desktop.desktop.widgets.layout import LayoutPart, Panel, fill, grid_layout
from mm_desktop.desktop.widgets.menus import MenuItem
from mm_desktop.desktop.widgets.text import Callback, Label, run_or_explain
from mm_desktop.desktop.widgets.theme import px
from mm_desktop.play.library import Library, ReturningCopy
from mm_desktop.play.open_character import AnyOpenCharacter
from mm_desktop.play.pack_library import DoubtfulPack
from mm_desktop.storage.lineage import Standing
from mm_desktop.storage.stored import StoredFile
from mm_desktop.views.english import one_line
from mm_desktop.views.marks import Tone
from mm_desktop.views.overview import differing, overview


class ComparisonDialog(Dialog):
    """Two versions side by side, with a button for each choice. The first is the safe one."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        intro: str,
        ours: StoredFile,
        copy: StoredFile,
        choices: Sequence[MenuItem],
    ) -> None:
        super().__init__(parent, title, intro, 860)
        here, there = overview(ours), overview(copy)
        rows: list[list[LayoutPart]] = [
            [None, Label("In your library", "heading"), Label("The copy", "heading")]
        ]
        always = {fact: (here[fact], there[fact]) for fact in ("Name", "Saved")}
        changed = differing(ours, copy)
        for fact, (one, other) in (always | changed).items():
            # An update takes nothing from the journal, so a copy's lack of it is no difference.
            if not fact.startswith(("Journal", "Notes")):
                tone = Tone.ACCENT if fact in changed else Tone.PLAIN
                rows.append(
                    [
                        Label(fact, "muted"),
                        Label(one_line(one, 120), wrap=True),
                        Label(one_line(other, 120), tone=tone, wrap=True),
                    ]
                )
        table = grid_layout(rows, (0, 1, 1))
        table.setHorizontalSpacing(px(20))
        table.setContentsMargins(px(14), px(12), px(14), px(12))
        self.add(Panel(table), None)
        buttons = [
            Button(choice.label, partial(self._choose, choice.run), "" if at else "primary")
            for at, choice in enumerate(choices)
        ]
        fill(self.footer, [None, *reversed(buttons)])
        self.present()
        buttons[0].setFocus()

    def _choose(self, run: Callback | None) -> None:
        if run is None or run_or_explain(self, run):
            self.accept()


def offer_update(
    parent: QWidget,
    library: Library,
    returning: ReturningCopy,
    then: Callable[[AnyOpenCharacter, str], object],
) -> Dialog:
    """Ask about a returning character. `then` gets the one chosen, and a message to show."""

    def update() -> None:
        then(library.update(returning), "Updated from the copy. Edit › Undo takes it back.")

    def keep_both() -> None:
        then(library.duplicate(returning.copy), "This is the copy. Yours is still in the library.")

    def keep_mine() -> None:
        then(library.open_listed(returning.path), "This is yours, as it was.")

    both, mine = MenuItem("Keep both", keep_both), MenuItem("Keep mine", keep_mine)
    if returning.standing is Standing.LATER:
        title, choices = "A later copy", [MenuItem("Update", update), both, mine]
        intro = "This copy carries on from the one in your library. An update"
    elif returning.standing is Standing.EARLIER:
        title, choices = "An earlier copy", [mine, both, MenuItem("Use the copy", update)]
        intro = "The one in your library has been saved since. Using the copy"
    else:
        title, choices = "Two versions", [both, mine, MenuItem("Use the copy", update)]
        intro = "Each may have changes that the other lacks. Using the copy"
    return ComparisonDialog(
        parent,
        f"{title} of {returning.ours.name}",
        f"{intro} takes its sheet, its portrait and what it has written in the profile, and keeps "
        "your journal and chronicle. It can be undone, and yours stays under Earlier versions.",
        returning.ours,
        returning.copy,
        choices,
    )


def ask_about_pack(parent: QWidget, doubtful: DoubtfulPack, replace: Callback) -> Dialog:
    """Ask before a pack replaces one that is newer, or may be."""
    if doubtful.standing is Standing.EARLIER:
        title, intro = "An earlier copy", "The pack in your library is newer than this one."
    else:
        title, intro = "Two versions", "The pack in your library may have changes that this lacks."
    return ComparisonDialog(
        parent,
        f"{title} of {doubtful.installed.name}",
        f"{intro} If you replace it, it stays among the pack’s Earlier versions.",
        doubtful.installed,
        doubtful.pack,
        [MenuItem("Keep mine", None), MenuItem("Replace it", replace)],
    )
