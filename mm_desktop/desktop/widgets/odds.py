"""Odds as pictures: a bar for a check, and a chart for any dice."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from PySide6.QtCore import QRectF

from mm_desktop.desktop.widgets.canvas import Canvas
from mm_desktop.desktop.widgets.text import set_help
from mm_desktop.drawing.painter import CENTRE, RIGHT, TextStyle, ThemedPainter
from mm_desktop.engine.odds import Distribution
from mm_desktop.views.english import numeral, percent
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import HOW_FORECASTS_WORK, OddsShare

_MAX_BARS = 60


class OddsBar(Canvas):
    """One bar, divided among the outcomes of a check by their chances."""

    def __init__(self) -> None:
        super().__init__(height=34)
        self.shares: Sequence[OddsShare] = ()
        set_help(self, HOW_FORECASTS_WORK, "checks")

    def display(self, shares: Sequence[OddsShare]) -> None:
        if shares != self.shares:
            self.shares = shares
            self.setAccessibleName(", ".join(map(_share_text, shares)))
            self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        x, last = 0.0, len(self.shares) - 1
        for at, share in enumerate(self.shares):
            if width := rect.width() * share.chance:
                colour = "edge" if share.tone is Tone.QUIET else share.tone
                painter.box(QRectF(x, 0, max(2, width - 2), 13), colour)
                x += width
            if share.chance or at in (0, last):
                label = QRectF(0, 17, rect.width(), 17)
                painter.text(
                    label, _share_text(share), TextStyle(13, share.tone), at / max(1, last)
                )


class OddsChart(Canvas):
    """A column for each outcome, from the worst to the best."""

    def __init__(self) -> None:
        super().__init__(height=44)
        self.shares: Sequence[OddsShare] = ()
        self.setAccessibleName("The odds of each outcome")

    def display(self, shares: Sequence[OddsShare]) -> None:
        self.shares = shares
        set_help(self, "\n".join(_share_text(each) for each in shares if each.chance), "outcomes")
        self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        most = max(share.chance for share in self.shares) or 1
        width, baseline = rect.width() / len(self.shares), 28
        for at, share in enumerate(self.shares):
            height = max(2, baseline * share.chance / most)
            colour = "edge" if share.tone is Tone.QUIET else share.tone
            painter.box(QRectF(at * width, baseline - height, width - 3, height), colour, radius=4)
        labels, style = QRectF(0, baseline + 1, rect.width() - 3, 15), TextStyle(12, "muted")
        painter.text(labels, self.shares[0].label, style)
        painter.text(labels, self.shares[-1].label, style, RIGHT)


def _share_text(share: OddsShare) -> str:
    """Such as "35% fail"."""
    return f"{percent(share.chance)} {share.label}"


class DistributionChart(Canvas):
    """The distribution of a roll, with the total just rolled picked out."""

    def __init__(self) -> None:
        super().__init__(height=56)
        self.spread: Distribution | None = None
        self.rolled: int | None = None

    def display(self, spread: Distribution | None, rolled: int | None = None) -> None:
        self.spread, self.rolled = spread, rolled
        self.setVisible(spread is not None)
        if spread:
            most = max(spread.ways)
            likeliest = spread.lowest + spread.ways.index(most)
            summary = f"Likeliest: {likeliest}, at {percent(Fraction(most, spread.rolls))}"
            self.setAccessibleName(f"Chart of the totals. {summary}")
            set_help(self, f"{summary}. The odds are exact.")
        self.update()

    def draw(self, painter: ThemedPainter, rect: QRectF) -> None:
        if not (spread := self.spread):
            return
        group = ceil(len(spread.ways) / _MAX_BARS)  # The totals in each bar.
        bins = [spread.ways[at : at + group] for at in range(0, len(spread.ways), group)]
        bars = [sum(counts) * group // len(counts) for counts in bins]
        most, width, baseline = max(bars), rect.width() / len(bars), rect.height() - 17
        picked = None if self.rolled is None else (self.rolled - spread.lowest) // group
        for at, count in enumerate(bars):
            height = max(1, baseline * (count * 1_000 // most) / 1_000)
            bar = QRectF(at * width, baseline - height, max(1, width - 1.5), height)
            painter.box(bar, "accent" if at == picked else "edge", radius=1.5)
        labels, style = QRectF(0, baseline + 2, rect.width(), 15), TextStyle(12, "muted")
        painter.text(labels, numeral(spread.lowest), style)
        painter.text(labels, f"average {round(float(spread.mean), 2):,.12g}", style, CENTRE)
        painter.text(labels, numeral(spread.lowest + len(spread.ways) - 1), style, RIGHT)
