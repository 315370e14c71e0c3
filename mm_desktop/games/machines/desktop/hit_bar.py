"""The hit form, shown under the tracks so that its preview can be painted on them."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.forms.view import FormView
from mm_desktop.desktop.widgets.buttons import Button
from mm_desktop.desktop.widgets.layout import row
from mm_desktop.engine.values import Refused
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import AnyCommand, Hit
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.hit_form import TAKE_IT, TRACK
from mm_desktop.views.form_builder import ButtonOutcome, FormOf
from mm_desktop.views.form_fields import option_key
from mm_desktop.views.open_form import OpenForm


class HitBar(QWidget):
    """The form for one hit. It emits `ended` when the hit is taken or cancelled."""

    ended = Signal()

    def __init__(
        self, controller: Controller, define: FormOf[Character, AnyCommand], track: Track
    ) -> None:
        super().__init__()
        self._controller = controller
        form = OpenForm(define, lambda: controller.character, quick=True)
        form.enter({TRACK: option_key(track)})
        self.view = FormView(form, self._perform, compact=True)
        cancel = Button("Cancel", self.ended.emit)
        box = row((self.view, 1), cancel, gap=5, margin=(6, 3))
        box.setAlignment(cancel, Qt.AlignmentFlag.AlignTop)
        self.setLayout(box)

    def preview(self) -> prices.HitPreview | None:
        """What the hit would do as it is typed so far, or None if it cannot be taken."""
        try:
            hit = self.view.form.outcome(TAKE_IT).command
            return prices.preview(self._controller.character, hit) if isinstance(hit, Hit) else None
        except Refused:
            return None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.ended.emit()
        else:
            super().keyPressEvent(event)

    def _perform(self, outcome: ButtonOutcome[Character, AnyCommand]) -> None:
        self._controller.perform(outcome)
        self.ended.emit()
