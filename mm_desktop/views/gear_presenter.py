"""What a game supplies to the Gear page, and the actions and forms that all games share there."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, TypeVar

from mm_desktop.engine.flow import C, K
from mm_desktop.engine.gear import MAX_MONEY, MAX_QUANTITY, Gear, total_price
from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import Refused, Value, with_id
from mm_desktop.storage.disk import new_id
from mm_desktop.views.actions import Action
from mm_desktop.views.english import numeral, one_line
from mm_desktop.views.form_builder import FormBuilder, S, Section, T
from mm_desktop.views.gear import GearRow, by_place, row_of
from mm_desktop.views.marks import Tone
from mm_desktop.views.passing import companion_field
from mm_desktop.views.weights import weight_field

G = TypeVar("G", bound=Gear)
"""A game's own kind of gear."""

BUY, TAKE_FREE = "Buy", "Take for free"
_HOW_MANY, _IN_ALL = "How many", "Price in all"
_USUAL_PLACES = ("In hand", "Worn", "Belt", "Pack")
_MOST_PLACES_OFFERED = 9
_GIVING = (
    "It leaves your sheet now, and reaches theirs as soon as the table can carry it. "
    "If they cannot take it, it comes back. It cannot be undone."
)


class OwnActions(Value, Generic[C, K], frozen=True):
    """The actions on a row that differ from game to game."""

    edit: Action[C, K]
    equip: Action[C, K] | None = None
    use: Action[C, K] | None = None


class RowActions(Value, Generic[C, K], frozen=True, kw_only=True):
    """All that may be done with one stack of gear."""

    own: OwnActions[C, K]
    carry: Action[C, K]
    fewer: Action[C, K]
    more: Action[C, K]
    buy: Action[C, K]
    sell: Action[C, K]
    drop: Action[C, K]

    def menu(self) -> list[Action[C, K]]:
        own = (self.own.use, self.own.edit)
        return [*filter(None, own), self.carry, self.buy, self.sell, self.drop]


class GearPresenter(Value, Generic[C, K, G], frozen=True, kw_only=True):
    """A game's gear and money, and its commands for them."""

    gear: Callable[[C], Sequence[G]]
    money: Callable[[C], int]
    rows: Callable[[C], list[GearRow]]
    own_actions: Callable[[G], OwnActions[C, K]]
    equips: bool = False
    """Whether gear can be equipped in this game."""
    pack_action: Callable[[Sequence[tuple[Any, str]]], Action[C, K]] | None = None
    """Takes gear from the entries that the content packs offer."""
    full_form: Action[C, K] | None = None
    """Adds gear that has more to it than `new_gear_fields` asks for."""

    # The game's commands.
    acquire: Callable[[GearRow, int], K]
    """New gear, and the money paid for it."""
    trade: Callable[[str, int, int], K]
    give: Callable[[Companion, int, str | None, int], K]
    """To whom, how much money, which gear and how many of it."""
    carry: Callable[[str, str], K]
    change_quantity: Callable[[str, int], K]
    change_money: Callable[[int, str], K]
    drop: Callable[[str], K]

    def money_action(self) -> Action[C, K]:
        return Action("Gain or spend…", form=self._money_form)

    def add_action(self) -> Action[C, K]:
        return Action("Add or buy…", form=self._add_form)

    def give_action(self, companions: Sequence[Companion], gear: G | None = None) -> Action[C, K]:
        """Hands over some of this gear, or with none, whatever is chosen in its form."""
        return Action(
            "Give to…",
            help="Hand it to someone in the party",
            enabled=gear is None or gear.quantity > 0,
            form=partial(self._give_form, companions, gear.id if gear else ""),
        )

    def actions(self, gear: G) -> RowActions[C, K]:
        held = gear.quantity > 0
        return RowActions(
            own=self.own_actions(gear),
            carry=Action("Move…", form=partial(self._carry_form, gear.id)),
            fewer=Action(
                "−", help="One fewer", enabled=held, command=self.change_quantity(gear.id, -1)
            ),
            more=Action("+", help="One more", command=self.change_quantity(gear.id, 1)),
            buy=Action("Buy…", form=partial(self._trade_form, gear.id, True)),
            sell=Action("Sell…", enabled=held, form=partial(self._trade_form, gear.id, False)),
            drop=Action("Drop", command=self.drop(gear.id)),
        )

    def _money_form(self, form: FormBuilder[C, K], character: C) -> None:
        form.describe("Money", f"You have {numeral(self.money(character))}.")
        amount = form.number("Amount", 0, 0, MAX_MONEY)
        reason = form.text("For", placeholder="if you like")
        form.submit("Gain", self.change_money(amount, reason))
        form.alternative("Spend", self.change_money(-amount, reason))

    def _give_form(
        self, companions: Sequence[Companion], gear_id: str, form: FormBuilder[C, K], character: C
    ) -> None:
        if not companions:
            raise Refused("Nobody else is in the party.")
        form.describe("Give to…", _GIVING, size=(520, 0))
        to = companion_field(form, "To", companions)
        stacks = {each.id: each for each in self.gear(form.original) if each.quantity}
        names = {key: one_line(each.name, 40) for key, each in stacks.items()}
        gear = stacks.get(form.choice("What", {"": "Money"} | names, gear_id))
        held = gear.quantity if gear else self.money(character)
        count = form.number("Amount", 1, 1, max(1, held), reset=form.touched("What"))
        outlook = form.group("stack", "You keep")
        if count > held:
            outlook.note("You have no money to give.", tone=Tone.WARNING)
        else:
            outlook.note(f"{numeral(held - count)} of {numeral(held)}", "large", Tone.ACCENT)
        form.submit(
            "Give", self.give(to, 0, gear.id, count) if gear else self.give(to, count, None, 0)
        )

    def _add_form(self, form: FormBuilder[C, K], character: C) -> None:
        form.describe("New gear", size=(540, 0))
        new = new_gear_fields(form)
        price = total_price([new])
        payment_note(form, self.money(character), price)
        form.submit(BUY, self.acquire(new, price))
        form.alternative(TAKE_FREE, self.acquire(new, 0))

    def _trade_form(
        self, gear_id: str, buying: bool, form: FormBuilder[C, K], character: C
    ) -> None:
        gear, held = with_id(self.gear(form.original), gear_id), self.money(character)
        verb = BUY if buying else "Sell"
        price = f"One is worth {numeral(gear.price)}." if gear.price else "It has no price yet."
        form.describe(
            f"{verb}: {one_line(gear.name, 40)}", f"You have {numeral(gear.quantity)}. {price}"
        )
        count = form.number(_HOW_MANY, 1, 1, MAX_QUANTITY if buying else gear.quantity)
        usual = min(count * gear.price, MAX_MONEY)
        money = form.number(_IN_ALL, usual, 0, MAX_MONEY, reset=form.touched(_HOW_MANY))
        payment_note(form, held, money if buying else -money)
        form.submit(verb, self.trade(gear_id, count if buying else -count, money))

    def _carry_form(self, gear_id: str, form: FormBuilder[C, K], character: C) -> None:
        gear = with_id(self.gear(form.original), gear_id)
        form.describe(f"Move: {one_line(gear.name, 40)}", "Choose a place, or type another.")
        place = form.text("Carried", gear.carried, placeholder="anywhere")
        stand_ins = [row_of(gear, "").but(carried=each) for each in _USUAL_PLACES]
        known = [each for each in by_place([*self.gear(character), *stand_ins]) if each]
        tiles = form.tiles(3)
        for each in known[:_MOST_PLACES_OFFERED]:
            tiles.button(one_line(each, 18), self.carry(gear_id, each), key=f"to {each}")
        form.focus("Carried", select=True)
        form.submit("Save", self.carry(gear_id, place))


def new_gear_fields(section: Section[S, T]) -> GearRow:
    """The fields for plain gear that is new."""
    return gear_fields(section, GearRow(new_id(), "", "", 1, 0, 0, ""))


def gear_fields(section: Section[S, T], was: GearRow) -> GearRow:
    """The fields that all gear has. Its description is the row's `detail`."""
    return was.but(
        name=section.text("Name", was.name),
        quantity=section.number("Quantity", was.quantity, 0, MAX_QUANTITY),
        price=section.number("Price of one", was.price, 0, MAX_MONEY),
        weight=weight_field(section, was.weight),
        carried=section.text("Carried", was.carried, placeholder="such as belt, pack or mule"),
        detail=section.text("About", was.detail, lines=2),
    )


def payment_note(section: Section[S, T], held: int, price: int) -> None:
    """Say what a price leaves of the money held. A negative price is money gained."""
    if price > max(held, 0):
        text, tone = f"It costs {numeral(price)}, and you have {numeral(held)}.", Tone.WARNING
    elif price:
        text, tone = f"{numeral(held)} now, and {numeral(held - price)} afterwards.", Tone.PLAIN
    else:
        text, tone = f"{numeral(held)}, and that stays as it is.", Tone.QUIET
    section.group("stack", "Your money").note(text, tone=tone)
