"""The fields in which loot is typed, or picked from the packs."""

from typing import Any

from mm_desktop.campaign.presenter import AnyGmPresenter, GmForm, LootPresenter
from mm_desktop.campaign.state import CampaignState
from mm_desktop.engine.gear import MAX_MONEY, MAX_QUANTITY
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.handouts import Loot, LootGear
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import Section
from mm_desktop.views.search import fold, matcher
from mm_desktop.views.weights import weight_field

MOST_TYPED = 50
ADD_GEAR, _ENTRIES = "Add gear", "Entries"
AnySection = Section[Any, Any]


def loot_fields(
    presenter: AnyGmPresenter, was: Loot | None, form: GmForm[Any, Any], state: CampaignState[Any]
) -> Loot:
    was = was or Loot(new_id(), "")
    name = form.text("Name", was.name, placeholder="Only you see this")
    money = form.number("Money", was.money, 0, MAX_MONEY)
    offered = _offered(presenter.loot, form.original)
    picked: list[tuple[int, LootGear]] = []
    if offered:
        pages = form.group("pages", name="Parts of the loot")
        page = pages.group("stack", "Gear")
        picked = _picker(pages.group("stack", "From packs"), offered, presenter.loot)
    else:
        page = form.group("stack", key="Gear")
    rows = {f"Gear {at}": each for at, each in enumerate(was.gear, 1)}
    for at in range(len(rows) + 1, len(rows) + MOST_TYPED + 1):
        # A row that has once been shown stays, and the button adds the next.
        is_old = not rows or page.has_shown(f"Gear {at}: Name")
        if is_old or page.touched(ADD_GEAR):
            rows[f"Gear {at}"] = LootGear(new_id(), "")
        if not is_old:
            break
    rows |= {f"Pack entry {at + 1}": each.but(id=new_id()) for at, each in picked}
    gear = [_gear_fields(page, scope, each, presenter.loot) for scope, each in rows.items()]
    foot = page.row(key="foot")
    foot.button(ADD_GEAR, style="small")
    foot.note("A quantity of 0 takes gear out.", "muted")
    return was.but(name=name, money=money, gear=tuple(e for e in gear if e.name and e.quantity))


def _gear_fields(
    page: AnySection, scope: str, was: LootGear, presenter: LootPresenter[Any]
) -> LootGear:
    card = page.group("stack", scope=scope, key=scope, framed=True)
    first = card.row(shares=(1, 0, 0), key="what")
    name = first.text("Name", was.name, placeholder="Gear", label="")
    first.note("Quantity", "muted", wrap=False)
    gear = was.but(name=name, quantity=first.number("Quantity", was.quantity, 0, MAX_QUANTITY))
    second = card.row(shares=(0, 0, 0, 1), key="worth")
    second.note("Price of one", "muted", wrap=False)
    price = second.number("Price of one", was.price, 0, MAX_MONEY)
    second.note("Weight", "muted", wrap=False)
    gear = gear.but(price=price, weight=weight_field(second, was.weight))
    text = card.text("About", was.text, placeholder="What it is", lines=2, label="")
    gear = gear.but(text=text)
    if presenter.identifies:
        third = card.row(shares=(0, 0, 1), key="secret")
        third.note("Knowledge to identify", "muted", wrap=False)
        knowledge = third.number("Knowledge to identify", was.knowledge_needed)
        third.note("Above 0, its description is a secret.", "muted")
        gear = gear.but(knowledge_needed=knowledge)
    if not name and gear.quantity and (text.strip() or price or gear.weight):
        card.refuse("Some gear has no name. Type one, or make its quantity 0.")
    return gear


def _offered(presenter: LootPresenter[Any], state: CampaignState[Any]) -> list[tuple[Any, str]]:
    """The packs' entries that are gear, by name, each with its pack's."""
    gear = [(entry, pack) for entry, pack in state.packs().entries if presenter.is_gear(entry)]
    return sorted(gear, key=lambda each: fold(each[0].name))


def _picker(
    page: AnySection, offered: list[tuple[Any, str]], presenter: LootPresenter[Any]
) -> list[tuple[int, LootGear]]:
    """A list to tick. Returns the gear that is ticked, each with its place in the list."""
    matches = matcher(page.text("Search", placeholder="Search the packs", label=""))
    found = {at: each for at, each in enumerate(offered) if matches(f"{each[0].name} {each[1]}")}
    ticked = page.ticked(_ENTRIES, range(len(offered)))
    if found:
        titles = {at: one_line(entry.name, 80) for at, (entry, _) in found.items()}
        packs = {at: pack for at, (_, pack) in found.items()}
        page.choice(_ENTRIES, titles, details=packs, style="list", label="", ticked=ticked)
    page.note("What you tick is added under Gear." if found else "Nothing found.", "muted")
    return [(at, presenter.from_entry(offered[at][0])) for at in ticked]
