"""The questions of characters kept on this laptop, asked one character at a time."""

from PySide6.QtWidgets import QApplication

from mm_desktop.presentation.telling import Tone
from mm_desktop.presentation.words import one_line
from mm_desktop.ui.dice.seat import Seat
from mm_desktop.ui.gm.parts import Chair
from mm_desktop.ui.kit.acts import Act
from mm_desktop.ui.kit.banners import Notice

_MOST_NAMES = 5


class Questions:
    def __init__(self, chair: Chair) -> None:
        self.chair = chair
        self.seats: dict[str, Seat] = {}
        self._asked: dict[str, str] = {}
        """For each character, the last order whose dialog has been shown."""

    def follow(self) -> None:
        """Keep a seat at each character that is changed from here."""
        held = {each.id: each.opened for each in self.chair.members if each.opened}
        for key, seat in list(self.seats.items()):
            if held.get(key) is not seat.opened:
                self._leave(key)
        for key, opened in held.items():
            if key not in self.seats:
                seat = self.seats[key] = Seat(self.chair.host, self.chair.desk, opened, panel=False)
                seat.changed.connect(self.chair.changed)
                seat.dismissed.connect(self.chair.sent)

    def close(self) -> None:
        for key in list(self.seats):
            self._leave(key)

    def _leave(self, key: str) -> None:
        seat = self.seats.pop(key)
        seat.dismissed.disconnect(self.chair.sent)
        seat.detach()
        seat.deleteLater()

    def ask_next(self) -> None:
        if QApplication.activeModalWidget() or any(seat.dialog for seat in self.seats.values()):
            return
        for key, seat in self.seats.items():
            document = seat.opened.value
            latest = document.pending or (document.chronicle[-1] if seat.has_news else None)
            ordered = latest and any(each.order == latest.id for each in document.receipts)
            if latest and ordered and self._asked.get(key) != latest.id:
                self._asked[key] = latest.id
                seat.attend_now()
                return

    def notices(self) -> list[Notice]:
        waiting = [seat for seat in self.seats.values() if seat.opened.waiting]
        acts = [Act(one_line(seat.opened.value.name, 16), seat.attend) for seat in waiting]
        more = f"And {len(acts) - _MOST_NAMES} more. " * (len(acts) > _MOST_NAMES)
        text = f"{more}Their next commands wait behind them."
        return [Notice("Questions wait", text, Tone.AFFLICTION, acts[:_MOST_NAMES])] * bool(acts)
