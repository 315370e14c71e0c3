"""A character as an immutable value."""

from enum import auto
from typing import Annotated, Literal

from msgspec import Meta, field, structs

from mm_desktop.engine.effects import validate_effects
from mm_desktop.engine.paper import PaperRecord
from mm_desktop.engine.passing import Companion
from mm_desktop.engine.values import (
    Amount,
    Count,
    Id,
    Many,
    Modifier,
    Name,
    Refused,
    RuleEnum,
    Text,
    Value,
    with_id,
)
from mm_desktop.games.machines.rules.effects import Effect
from mm_desktop.games.machines.rules.features import Feature, Kind, Penalty, validate_features
from mm_desktop.games.machines.rules.tables import (
    ADVANCE_CAP,
    LOW_ROLLS_NEEDED,
    RANK_BONUS,
    REMOVAL,
    SEVERE,
    Ability,
    Affinity,
    Affliction,
    ByAbility,
    ByAffliction,
    ByPool,
    ByTrack,
    Difficulty,
    Track,
)

Score = Annotated[int, Meta(ge=0, le=REMOVAL)]
Level = Annotated[int, Meta(ge=0, le=SEVERE)]
Times = Annotated[int, Meta(ge=0, le=ADVANCE_CAP)]
Rank = Annotated[int, Meta(ge=min(RANK_BONUS), le=max(RANK_BONUS))]
MAX_RATING = 99
Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]
LowRolls = Annotated[int, Meta(ge=0, lt=LOW_ROLLS_NEEDED)]
Tally = Annotated[int, Meta(ge=0, le=999_999_999)]


class Condition(RuleEnum):
    """Whether a character can act, is succumbing, has stabilised or is out of play."""

    STANDING = auto()
    SUCCUMBING = auto()
    STABILISED = auto()
    REMOVED = auto()


class Symptom(RuleEnum):
    """The three forms of Separation."""

    PAST = auto()
    REFLECTION = auto()
    THOUGHTS = auto()


Halves = Literal["down", "up"]
AffinityBonus = Literal["table", "rank"]
SuccumbingRefreshes = Literal["all", "own"]
Recrossing = Literal["once", "again"]


class HouseRules(Value, frozen=True):
    """How a table reads the four places where the rules can be read two ways."""

    halves: Halves = "down"
    affinity: AffinityBonus = "table"
    succumb: SuccumbingRefreshes = "all"
    recross: Recrossing = "once"

    def half(self, number: int) -> int:
        """Half of a number, rounded as this table rounds."""
        return (number + 1) // 2 if self.halves == "up" else number // 2


class Proficiency(Value, frozen=True):
    """Training with a tool, weapon, vehicle or language."""

    id: Id
    name: Name
    ability: Ability
    untrained_penalty: Penalty = 0
    trained: bool = True


class Check(Value, frozen=True, omit_defaults=True):
    """All that is declared before a d20 is rolled."""

    ability: Ability
    affinity: Affinity | None = None
    proficiency: Id | None = None
    difficulty: Difficulty = Difficulty.CHALLENGING
    modifier: Modifier = 0
    advantage: bool = False
    disadvantage: bool = False
    damage_check: bool = False
    buy_advantage: bool = False
    weapon: Id | None = None
    stranger: Name = ""
    helper_advantage: bool = False
    helper_bonus: Rating = 0
    """The bonus of a helper whose training stands in for the character's own."""
    trained_followers: Count = 0
    untrained_followers: Count = 0
    helpers: Many[Companion] = ()
    followers: Many[Companion] = ()
    """Those of the helpers and followers who are in the party, and so are sent the outcome."""
    untrained_helpers: Many[Companion] = ()
    """Those who were asked to help, and cannot."""
    luck: bool = False
    """Whether, for a Fate point, a plain roll against Fate stands in for it."""
    attack: bool = False
    """Set for an attack that no weapon or affinity marks as one, such as a punch."""
    use: Name = ""
    """The key of the named use of an affinity that it is, such as first aid."""

    def plain(self) -> "Check":
        """Without the help and the bargains that are chosen for one roll."""
        return Check(
            self.ability,
            self.affinity,
            self.proficiency,
            self.difficulty,
            self.modifier,
            weapon=self.weapon,
            attack=self.attack,
            use=self.use,
        )


class Favourite(Value, frozen=True):
    """A check that is saved under a name, to be rolled with one click."""

    id: Id
    name: Name
    check: Check


class Extended(Value, frozen=True):
    """An extended check: a task of many rolls, whose successes and failures add up apart."""

    id: Id
    name: Name
    check: Check
    successes_needed: Annotated[int, Meta(ge=1, le=999)]
    failures_allowed: Annotated[int, Meta(ge=1, le=999)]
    time_limit: Count = 0
    """The number of rolls allowed, or 0 for no limit."""
    successes: Tally = 0
    failures: Tally = 0
    rolls: Tally = 0

    @property
    def passed(self) -> bool:
        return self.successes >= self.successes_needed

    @property
    def over(self) -> bool:
        """Whether the task has passed, failed or run out of rolls."""
        out_of_time = 0 < self.time_limit <= self.rolls
        return self.passed or self.failures >= self.failures_allowed or out_of_time


class Experience(Value, frozen=True, omit_defaults=True):
    """A line of the ledger: earned if positive, spent if negative."""

    amount: Amount
    reason: Name
    raised: Ability | None = None
    lowered: Track | None = None
    """What it bought, which a refund takes back."""

    @property
    def is_purchase(self) -> bool:
        return self.amount < 0 or bool(self.raised or self.lowered)


class Renaming(Value, frozen=True):
    """A table's own name for an affliction (level 0) or for one of its levels."""

    affliction: Affliction
    level: Level
    name: Name


class OwnWords(Value, frozen=True):
    """What the player has written on the affliction cards."""

    keepsake: Name = ""
    ritual: Name = ""
    persona: Name = ""
    triggers: Text = ""
    symptom: Symptom | None = None
    strangers: Many[Name] = ()
    renamings: Many[Renaming] = ()


class Character(Value, frozen=True):
    """All that the rules know about one character. `derived` works out the rest from it."""

    bought: ByAbility[Rating]
    fate: Rating
    """As rolled, before any bonus."""
    rank: Rank = 1
    advances: ByAbility[Times] = field(default=ByAbility())
    adjustments: ByAbility[Modifier] = field(default=ByAbility())
    """What the GM has added to each ability, or taken from it, by an override."""
    spent: ByPool[Tally] = field(default=ByPool())
    scores: ByTrack[Score] = field(default=ByTrack())
    highest: ByTrack[Score] = field(default=ByTrack())
    """The highest each score has been, where that is more than it is now."""
    reductions: ByTrack[Times] = field(default=ByTrack())
    points: ByTrack[Tally] = field(default=ByTrack())
    soak: ByTrack[Rating] = field(default=ByTrack())
    afflictions: ByAffliction[Level] = field(default=ByAffliction())
    causes: Many[Track] = ()
    """The tracks that the character is succumbing to."""
    low_rolls: LowRolls = 0
    stabilised: bool = False
    keepsake_away: bool = False
    persona_in_control: bool = False
    out_of_body: Rating = 0
    """How many more rounds the character is out of their body."""
    rehearsed: bool = False
    asks_first: bool = False
    """Whether the player chooses how to roll each check that an affliction demands."""
    extra_action_taken: bool = False
    words: OwnWords = field(default=OwnWords())
    affinities: Many[Affinity] = ()
    proficiencies: Many[Proficiency] = ()
    features: Many[Feature] = ()
    money: Amount = 0
    ledger: Annotated[tuple[Experience, ...], Meta(max_length=20_000)] = ()
    favourites: Many[Favourite] = ()
    extended: Many[Extended] = ()
    house: HouseRules = field(default=HouseRules())
    effects: Many[Effect] = ()
    recent_effects: Many[Effect] = ()
    """Those that were written lately, to be offered again."""
    action_order: Many[Name] = ()
    """The keys of the actions that the player has put first on the sheet, in order."""
    hidden_actions: Many[Name] = ()
    papers: Many[PaperRecord] = ()
    """What has been taken from the latest filled PDFs."""

    @property
    def removed(self) -> bool:
        return REMOVAL in structs.astuple(self.scores)

    @property
    def lost_to(self) -> tuple[Track, ...]:
        """The tracks whose scores have removed the character from play."""
        return tuple(track for track in Track if self.scores[track] == REMOVAL)

    @property
    def condition(self) -> Condition:
        if self.removed:
            return Condition.REMOVED
        if self.causes:
            return Condition.SUCCUMBING
        return Condition.STABILISED if self.stabilised else Condition.STANDING

    @property
    def unconscious(self) -> bool:
        return Track.WOUNDS in self.causes

    @property
    def experience(self) -> int:
        return sum(line.amount for line in self.ledger)

    @property
    def gear(self) -> list[Feature]:
        return [each for each in self.features if each.kind is Kind.GEAR]

    def feature(self, feature_id: str) -> Feature:
        return with_id(self.features, feature_id)


def validate(character: Character) -> None:
    """Refuse a stored character whose fields contradict each other."""
    if len(set(character.causes)) < len(character.causes):
        raise Refused("Field causes: a track is named twice.")
    if character.causes and character.stabilised:
        raise Refused("Field stabilised: a character who is succumbing is not stabilised.")
    validate_features(character.features)
    validate_effects(character.effects, "Field effects")
    validate_effects(character.recent_effects, "Field recent_effects")
