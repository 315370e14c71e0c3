"""The sheet of Machines and Magic, put together."""

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.sheet.page import SheetParts
from mm_desktop.desktop.widgets.layout import as_widget, column
from mm_desktop.games.machines.desktop.afflictions import AfflictionCards
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.desktop.controls import HeaderControls
from mm_desktop.games.machines.desktop.tracks import TracksPanel
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import AnyCommand


def _sheet_tab(controller: Controller) -> QWidget:
    tracks, afflictions = TracksPanel(controller), AfflictionCards(controller)
    page = as_widget(column((tracks, 1), afflictions, (None, 0), gap=8))
    afflictions.catch_up()  # Its cards are far quicker to make before they are in a window.
    page.setFocusProxy(tracks)
    return page


def _training_tab(controller: Controller) -> QWidget:
    from mm_desktop.games.machines.desktop.training import TrainingTab

    return TrainingTab(controller)


SHEET_PARTS: SheetParts[Character, AnyCommand] = SheetParts(
    controls=HeaderControls,
    tabs=(("Sheet", _sheet_tab), ("Training & gear", _training_tab)),
    keys=(
        ("Enter", "On an ability: roll it"),
        ("Enter", "On a pool: use a point"),
        ("− and +", "On a pool: cross a point off, or get one back"),
        ("a number, or d", "In any row: start a hit"),
        ("Esc", "Cancel the hit"),
    ),
)
