"""A column of cards, which are kept and filled again so that the keyboard stays where it is."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from PySide6.QtWidgets import QWidget

from mm_desktop.desktop.widgets.layout import column

Card = TypeVar("Card", bound=QWidget)
Shown = TypeVar("Shown")


class CardList(QWidget, Generic[Card, Shown]):
    """Has a card for each value that it is given. It is hidden while there are none."""

    def __init__(
        self, make: Callable[[], Card], fill: Callable[[Card, Shown], None], gap: int = 5
    ) -> None:
        super().__init__()
        self._make, self._fill, self._box = make, fill, column(gap=gap)
        self.cards: list[Card] = []
        self.count = 0
        """How many of them are in use."""
        self.setLayout(self._box)

    def display(self, values: Sequence[Shown]) -> None:
        self.count = len(values)
        while len(self.cards) < len(values):
            self.cards.append(self._make())
            self._box.addWidget(self.cards[-1])
        for at, card in enumerate(self.cards):
            if at < len(values):
                self._fill(card, values[at])
            card.setVisible(at < len(values))
        self.setVisible(bool(values))
