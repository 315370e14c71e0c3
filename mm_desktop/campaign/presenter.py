"""What a game supplies to the GM's side of the app."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from mm_desktop.campaign.attack_rules import AttackRules
from mm_desktop.campaign.commands import CampaignCommand
from mm_desktop.campaign.state import CampaignState, PartyMember
from mm_desktop.engine.flow import C, CommandRun, K
from mm_desktop.engine.passing import SOMEONE, Companion
from mm_desktop.engine.rules import Command
from mm_desktop.engine.values import Refused, Value
from mm_desktop.storage.handouts import LootGear
from mm_desktop.storage.hazards import Hazard
from mm_desktop.views.actions import Action
from mm_desktop.views.form_builder import FormBuilder, Section
from mm_desktop.views.marks import Tone
from mm_desktop.views.stakes import Risk

GmAction = Action[CampaignState[C], CampaignCommand[K]]
GmForm = FormBuilder[CampaignState[C], CampaignCommand[K]]
AnyGmAction = GmAction[Any, Any]
AnyGmForm = GmForm[Any, Any]


RULES_DIFFER = "House rules differ"
"""The title of the cue for a party that plays by several sets of them."""


class Cue(NamedTuple):
    """A reminder for the GM about one character or the party."""

    title: str
    text: str
    tone: Tone = Tone.PLAIN
    entry: str = ""
    """The chronicle entry that it arises from, if it offers the GM a hit to deal."""
    offer: Command | None = None
    source: str = ""
    """The id of the character that it concerns."""


class HitDefaults(Value, frozen=True):
    """What the GM's hit form starts with."""

    amount: str = ""
    cause: str = ""
    command: Command | None = None
    """A hit that a cue has offered."""
    source: str = ""
    """The character or foe that deals it."""
    entry: str = ""
    """The chronicle entry whose cue it answers."""
    target: str = ""
    column: int = 0
    """The board's column that it was typed in, not counting the names."""


class ContestReply(NamedTuple, Generic[K]):
    """An order that was part of an opposed check, and the figures of its chronicle entry."""

    command: K
    figures: Mapping[str, int]
    who: Companion = SOMEONE


class ContestUpdate(NamedTuple, Generic[K]):
    """The next orders of an opposed check, by character, and its verdict if it is settled."""

    orders: dict[str, K]
    verdict: str = ""


class HazardPresenter(Value, Generic[C, K], frozen=True, kw_only=True):
    """How a game reads a hazard. One whose words are not this game's is refused."""

    fields: Callable[[GmForm[C, K], Hazard], Hazard]
    """Adds the fields of its check to a form, and returns it as typed."""
    check_name: Callable[[Hazard], str]
    command: Callable[[Hazard, C], K]
    """Its check and its stakes, with any training that this character has for it."""
    tracks: Mapping[str, str]
    """The names of what it can damage, by their stored words."""
    has_soak: bool = False

    def track(self, hazard: Hazard) -> str:
        return self.tracks.get(hazard.stakes.track, "")


class PartyCheckRule(Value, Generic[C, K], frozen=True):
    """How a game rolls the party's extended check. A roll's entry has the figure `MARGIN`."""

    explanation: str
    fields: Callable[[Section[CampaignState[C], CampaignCommand[K]], Sequence[C]], Callable[[C], K]]
    """Declares a round's check for these characters, and returns what gives each their command."""
    successes_needed: int
    failures_allowed: int
    """What a new one starts with."""


def _no_entries(entry: Any) -> LootGear:
    raise Refused("This game has no content packs.")


class LootPresenter(Value, Generic[K], frozen=True, kw_only=True):
    """How loot reaches a character in one game."""

    gain: Callable[[LootGear], K]
    money: Callable[[int, str], K]
    """How much, and what for."""
    identifies: bool = False
    """Whether gear can be unidentified."""
    is_gear: Callable[[Any], bool] = lambda entry: False
    from_entry: Callable[[Any], LootGear] = _no_entries
    """Whether a pack's entry can be loot, and the same as loot."""
    does: Callable[[LootGear], str] = lambda gear: ""
    """What some gear does in the rules, such as a weapon's damage."""


class GmPresenter(Value, Generic[C, K], frozen=True, kw_only=True):
    """The GM's cues, actions and forms for one game."""

    cues: Callable[[Sequence[PartyMember[C]]], list[Cue]]
    risks: Callable[[C, K], Sequence[Risk]]
    """The chances of the worst that a command may do to a character, from a forecast."""
    hazards: HazardPresenter[C, K]
    stand_in: Callable[[int], tuple[C, K]]
    """A character and a plain check, to roll for a foe of some rating."""
    under_house_rules: Callable[[C, Sequence[C]], C] = lambda foe, party: foe
    """Gives a foe's stand-in those of the party's house rules that bear on its checks."""
    disclosure: Callable[[CommandRun[C, K]], K | None] = lambda run: None
    """What a character is sent after their secret check, if the rules let them learn of it."""
    hit_form: Callable[[HitDefaults, GmForm[C, K], CampaignState[C]], None]
    attacks: AttackRules[C, K]
    check_actions: Sequence[GmAction[C, K]]
    other_actions: Sequence[GmAction[C, K]]
    gift_actions: Sequence[GmAction[C, K]]
    party_check: PartyCheckRule[C, K]
    initiative_scores: Mapping[str, Callable[[C], int]]
    """What the GM may add to initiative, by name. The first is the usual one."""
    loot: LootPresenter[K]
    withhold: Callable[[K], tuple[K, Mapping[str, str]]] = lambda command: (command, {})
    """A command without the secrets of the gear that it gives, and those by the gear's ids."""
    secrets_on: Callable[[C], Mapping[str, str]] = lambda character: {}
    """The descriptions of a character's unidentified gear, by its ids."""
    reveal: Callable[[C, Mapping[str, str]], Mapping[str, K | None]] = lambda character, secrets: {}
    """For each such piece of gear that a character has: the command that tells its secret, or
    None while it is unidentified.
    """
    follow_contest: Callable[[Sequence[ContestReply[K]]], ContestUpdate[K]] | None = None
    """What follows, once the orders of an opposed check between two characters are done."""
    start_turn: K | None = None
    """What a character is sent when their turn begins."""
    end_encounter: K | None = None


AnyGmPresenter = GmPresenter[Any, Any]
