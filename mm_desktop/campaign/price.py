"""The price of a hazard or an attack: what it may do to each character of the party."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Generic, NamedTuple

from mm_desktop.campaign.presenter import GmPresenter
from mm_desktop.campaign.state import PartyMember
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Refused, Value
from mm_desktop.views.english import counted, one_line
from mm_desktop.views.form_builder import Section
from mm_desktop.views.marks import Tone
from mm_desktop.views.stakes import Risk

MOST_PRICED = 8
HOW_PRICES_WORK = (
    "From the same forecast as the players’ own, if they spend no Fate and buy nothing. "
    "“At least” and “up to” mark a forecast with too many endings to follow them all."
)


class IfHit(Value, Generic[K], frozen=True):
    """A command that comes only if an attack hits, and the chance that it does."""

    command: K
    chance: Fraction


class Threat(Value, Generic[C, K], frozen=True):
    """Something that can be priced, with the command that it would be for any character."""

    name: str
    command_for: Callable[[C], K | IfHit[K]]


def _phrase(risk: Risk) -> str:
    name = risk.name[0].lower() + risk.name[1:]
    return f"{name} {risk.text}"


class Price(NamedTuple):
    """What a command may do to one character."""

    name: str
    risks: Sequence[Risk]
    refusal: str = ""
    """Why it cannot be done to them, in which case there are no risks."""

    @property
    def _possible(self) -> list[Risk]:
        return [each for each in self.risks if each.most or each.already]

    @property
    def in_brief(self) -> str:
        """Such as `fails 60% · succumbs 12%`, which leaves out what cannot happen."""
        return self.refusal or " · ".join(map(_phrase, self._possible)) or "no risk"

    @property
    def at_a_glance(self) -> str:
        """The first name, the odds and the worst, such as `Ilse: fails 60%, removed 2%`."""
        ends = dict.fromkeys(map(_phrase, self._possible[:1] + self._possible[-1:]))
        first_name = one_line(self.name.partition(" ")[0], 12)
        return f"{first_name}: {self.refusal or ', '.join(ends) or 'no risk'}"

    @property
    def gravity(self) -> tuple[int, Fraction]:
        """Sorts prices by the worst that can happen, and then by its chance."""
        ranks = ((at, each.most) for at, each in enumerate(self.risks) if each.most)
        return max(ranks, default=(-1, Fraction(0)))

    @property
    def in_full(self) -> str:
        return self.refusal or " ".join(f"{each.name}: {each.text}." for each in self.risks)

    @property
    def tone(self) -> Tone:
        """That of the worst that can happen."""
        return self._possible[-1].tone if self._possible else Tone.QUIET


def _risks(presenter: GmPresenter[C, K], character: C, what: K | IfHit[K]) -> Sequence[Risk]:
    if not isinstance(what, IfHit):
        return presenter.risks(character, what)
    after_a_hit = (
        each._replace(least=each.least * what.chance, most=each.most * what.chance)
        for each in presenter.risks(character, what.command)
    )
    return [Risk("Is hit", what.chance, what.chance), *after_a_hit]


def price_for(
    presenter: GmPresenter[C, K], member: PartyMember[C], command_for: Callable[[C], K | IfHit[K]]
) -> Price:
    """Runs a forecast, so it belongs in a form's slow section or after a paint."""
    try:
        return Price(
            member.name, _risks(presenter, member.character, command_for(member.character))
        )
    except Refused as refusal:
        return Price(member.name, (), str(refusal))


def price_line(prices: Sequence[Price]) -> tuple[str, Tone]:
    """A party's prices in one line, the gravest first, and the tone of that one."""
    ranked = sorted(prices, key=lambda each: each.gravity, reverse=True)
    return " · ".join(each.at_a_glance for each in ranked), ranked[0].tone


def price_section(
    form: Section[Any, Any],
    presenter: GmPresenter[C, K],
    members: Sequence[PartyMember[C]],
    command_for: Callable[[C], K | IfHit[K]],
    key: str = "price",
) -> None:
    """Add a slow section to a form, with a row of chances for each of these characters."""

    def fill(section: Section[Any, Any]) -> None:
        prices = [price_for(presenter, each, command_for) for each in members[:MOST_PRICED]]
        _table(section, [each for each in prices if each.risks])
        for refusal in dict.fromkeys(each.refusal for each in prices if each.refusal):
            section.note(refusal, "small", Tone.QUIET)
        if others := len(members) - len(prices):
            section.note(f"Tick fewer names to see {counted(others, 'other')}.", "muted")

    form.slow(key, fill)


def _table(section: Section[Any, Any], prices: Sequence[Price]) -> None:
    if not prices:
        return
    headings = [risk.name for risk in prices[0].risks]
    table = section.group("table", shares=(2, *[1] * len(headings)))
    for heading in ("The price", *headings):
        table.note(heading, "muted", wrap=False, help=HOW_PRICES_WORK)
    for price in prices:
        table.note(one_line(price.name, 22), wrap=False)
        for risk in price.risks:
            about = f"{price.name}. {risk.name}: {risk.text}"
            table.note(risk.text, tone=risk.shown_tone, wrap=False, help=about)
