"""Choosing among the entries of the content packs, with a preview of each."""

from collections.abc import Collection

from mm_desktop.engine.gear import MAX_MONEY, total_price, total_weight
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.views import features
from mm_desktop.games.machines.views.feature_forms import PackedFeatures
from mm_desktop.games.machines.views.growth_forms import price_field
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.storage.disk import new_id
from mm_desktop.views.english import listed, numeral, one_line
from mm_desktop.views.form_builder import FormBuilder, S, Section, T
from mm_desktop.views.gear import facts
from mm_desktop.views.gear_presenter import BUY, TAKE_FREE, payment_note
from mm_desktop.views.marks import Tone
from mm_desktop.views.search import fold, matcher
from mm_desktop.views.weights import weight_text

ENTRIES, SEARCH = "Entries", "Search"
PICKER_SIZE = (820, 560)
TICK_ADVICE = "Tick the boxes of as many as you like."
_MOST_PREVIEWED = 1_500


def of_kinds(offered: PackedFeatures, kinds: Collection[Kind]) -> PackedFeatures:
    """The entries of some kinds, by kind and then by name."""
    found = [(entry, pack) for entry, pack in offered if entry.kind in kinds]
    return sorted(found, key=lambda each: (list(Kind).index(each[0].kind), fold(each[0].name)))


def picker_fields(
    form: FormBuilder[S, T],
    offered: PackedFeatures,
    held: Collection[Feature],
    several: bool,
    giving: bool = False,
) -> tuple[Feature, ...]:
    """A search, a list and a preview. Returns copies of those ticked, or else of the one shown.

    The GM, who is `giving`, can read the descriptions of unidentified gear.
    """
    matches = matcher(form.text(SEARCH, placeholder="Search the packs", label=""))
    titles, details = {}, {}
    for at, (entry, pack) in enumerate(offered):
        if matches(
            f"{entry.name} {entry.kind} {features.effects(entry)} {entry.known_text} {pack}"
        ):
            titles[at], details[at] = features.title(entry), _list_line(entry)
    sides = form.tiles(2, key="sides")
    chosen = sides.ticked(ENTRIES, range(len(offered))) if several else []
    if titles:
        ticked = chosen if several else None
        at = sides.choice(ENTRIES, titles, details=details, style="list", label="", ticked=ticked)
        _preview(sides.group("stack", key="preview", framed=True), *offered[at], held, giving)
        chosen = chosen or [at]
    else:
        advice = "Nothing found." if offered else "No pack has any. See File › Content packs."
        sides.note(advice, "muted")
    if several:
        names = listed(features.title(offered[at][0]) for at in chosen)
        form.group("stack", "You give" if giving else "You take").note(
            one_line(names, 200) or "Nothing", "strong"
        )
    return tuple(offered[at][0].but(id=new_id()) for at in chosen)


def _list_line(entry: Feature) -> str:
    first = facts(entry) if entry.kind is Kind.GEAR else entry.kind.title()
    return " · ".join(filter(None, (first, features.effects(entry) or one_line(entry.known_text))))


def _preview(
    panel: Section[S, T], entry: Feature, pack: str, held: Collection[Feature], giving: bool
) -> None:
    panel.note(one_line(features.title(entry), 80), "large")
    panel.note(f"{entry.kind.title()}, from {one_line(pack, 60)}", "muted")
    panel.note(_lines(features.effects(entry)), tone=Tone.ACCENT)
    panel.note(_lines(facts(entry)))
    text = entry.text if giving else entry.known_text
    panel.note(f"{text[:_MOST_PREVIEWED]}…" if len(text) > _MOST_PREVIEWED else text)
    has_it = any(each.is_version_of(entry) for each in held)
    panel.note("You have this already." if has_it else "", "small", Tone.WARNING)


def _lines(joined: str) -> str:
    return "\n".join(part[:1].upper() + part[1:] for part in joined.split(" · "))


def totals_text(chosen: Collection[Feature]) -> str:
    return f"Worth {numeral(total_price(chosen))}, weighing {weight_text(total_weight(chosen))}"


def gear_form(offered: PackedFeatures, form: SheetForm, character: Character) -> None:
    """The form that takes gear from the packs, paid for or free."""
    form.describe("Gear from a pack", TICK_ADVICE, size=PICKER_SIZE)
    chosen = picker_fields(form, of_kinds(offered, {Kind.GEAR}), character.features, several=True)
    worth = min(total_price(chosen), MAX_MONEY)
    paying = form.row("Price in all")
    # A price that was haggled holds until the goods are worth something else.
    money = paying.number("Price in all", worth, 0, MAX_MONEY, key=f"price for {worth}")
    paying.note(totals_text(chosen), "muted")
    payment_note(form, character.money, money)
    form.submit(BUY, commands.AddFeatures(chosen, money=money))
    form.alternative(TAKE_FREE, commands.AddFeatures(chosen))


def training_form(offered: PackedFeatures, form: SheetForm, character: Character) -> None:
    """The form that takes origins, traits and powers from the packs."""
    form.describe("Add from a pack", TICK_ADVICE, size=PICKER_SIZE)
    entries = of_kinds(offered, set(Kind) - {Kind.GEAR})
    chosen = picker_fields(form, entries, character.features, several=True)
    form.submit("Add", commands.AddFeatures(chosen, price_field(form)))
