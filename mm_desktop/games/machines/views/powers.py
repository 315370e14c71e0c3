"""What the dice panel shows when a power is used."""

from mm_desktop.games.machines.rules.commands import Run
from mm_desktop.games.machines.rules.events import Used
from mm_desktop.games.machines.rules.features import Kind
from mm_desktop.games.machines.views import rolls
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import RollResult


def result(run: Run) -> RollResult | None:
    """A command's roll, with the text of any power that it has used."""
    rolled = rolls.result(run)
    used = next((event.feature for event in run.progress.events if isinstance(event, Used)), None)
    # A sword's description would be in the way at every swing.
    if used is None or (used.kind is Kind.GEAR and used.weapon and not used.effect):
        return rolled
    shown = rolled or RollResult("", f"Used: {used.name}", "", Tone.PLAIN)
    return shown._replace(text=used.known_text)
