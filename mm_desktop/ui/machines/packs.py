"""The entries of a content pack."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from mm_desktop.rules.machines.features import Feature, Kind
from mm_desktop.ui.files.packs import PackParts
from mm_desktop.ui.kit.text import Action
from mm_desktop.ui.machines.feature_form import FeatureForm, blank, describe


def _edit(
    parent: QWidget, entry: Feature | None, keep: Callable[[Feature], object], remove: Action | None
) -> None:
    FeatureForm(parent, entry or blank(Kind.GEAR), lambda feature, _: keep(feature), remove)


GAME = PackParts(describe, _edit)
