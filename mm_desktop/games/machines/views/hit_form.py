"""The form that takes or heals damage, with the price shown first."""

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import Track
from mm_desktop.games.machines.views import prices
from mm_desktop.games.machines.views.names import TRACK_NAMES
from mm_desktop.games.machines.views.sheet_types import SheetForm, SheetSection
from mm_desktop.views.dice import cause_with, refuse_other_kind, split_amount
from mm_desktop.views.marks import Tone
from mm_desktop.views.results import HOW_FORECASTS_WORK

TRACK, AMOUNT, TAKE_IT = "Track", "Amount", "Take it"


def hit_form(
    amount: str, form: SheetForm, character: Character, track: Track = Track.WOUNDS
) -> None:
    form.describe("Take damage or heal", topic="damage")
    form.focus(AMOUNT)
    fields = form.row(shares=(0, 0, 1, 0, 0, 0))
    track = fields.choice(TRACK, TRACK_NAMES, track)
    amount = fields.text(AMOUNT, amount, placeholder="4 or 2d3", short=True)
    cause = fields.text("Cause", placeholder="Cause, if you like")
    amount, label = split_amount(amount)
    cause = cause_with(cause, label)
    refuse_other_kind(form, label, TRACK_NAMES[track], TRACK_NAMES.values())
    hit = commands.Hit(track, amount, fields.checkbox("No soak"))
    fields.button(TAKE_IT, hit, cause=cause, style="primary")
    healing = "Removes this many damage points instead."
    fields.button("Heal", commands.Heal(track, amount), cause=cause, style="small", help=healing)

    def price(section: SheetSection) -> None:
        if not amount:
            section.note("Type a number or dice, and press Enter.", "small", Tone.QUIET)
            return
        preview = prices.preview(character, hit)
        tone = Tone.WARNING if preview.dangerous else Tone.PLAIN
        section.note(preview.sentence, "small", tone, help=HOW_FORECASTS_WORK, topic="damage")

    form.slow("price", price)
