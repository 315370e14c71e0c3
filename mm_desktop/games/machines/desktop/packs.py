"""The entries of a content pack."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.files.packs import PackParts
from mm_desktop.desktop.widgets.text import Callback
from mm_desktop.games.machines.desktop.feature_form import FeatureForm, blank, describe
from mm_desktop.games.machines.rules.features import Feature, Kind


def _edit(
    parent: QWidget,
    entry: Feature | None,
    keep: Callable[[Feature], object],
    remove: Callback | None,
) -> None:
    FeatureForm(parent, entry or blank(Kind.GEAR), lambda feature, _: keep(feature), remove)


GAME = PackParts(describe, _edit)
