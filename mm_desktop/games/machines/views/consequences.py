"""A forecast in sentences: what may follow from a command, and how likely it is."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import structs

from mm_desktop.engine.forecast import Ending, is_exact, total_chance
from mm_desktop.games.machines.rules import derived, events
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.tables import ABILITIES, SEVERE, TRACKS, Track
from mm_desktop.views.english import (
    YOU,
    Person,
    at_least_how_often,
    counted,
    how_often,
    listed,
    sentence,
    spelt,
)

Endings = Sequence[Ending[Character]]

NO_HARM = "No harm done."
NOT_ALL_COUNTED = "Worse is not ruled out."


def _span(numbers: Iterable[int]) -> str:
    low, *others = sorted(set(numbers))
    if not others:
        return str(low)
    return f"{low} or {low + 1}" if others == [low + 1] else f"{low}–{others[-1]}"


def _tracks_struck(endings: Endings) -> list[Track]:
    """The tracks that are succumbed to or harmed directly, and not only by spill or refreshing."""
    struck = [event.track for ending in endings for event in ending.all(events.Succumbed)]
    changes = [event for ending in endings for event in ending.all(events.ScoreChanged)]
    if struck:
        changes = [each for each in changes if each.source is not events.DamageSource.REFRESH]
    return list(dict.fromkeys([*struck, *(each.track for each in changes)]))


def _ability_falls(before: Character, endings: Endings) -> list[str]:
    # Most endings differ in nothing that changes an ability.
    characters = (ending.character for ending in endings)
    afters = {(each.scores, each.afflictions, each.effects): each for each in characters}
    parts = []
    for ability in ABILITIES:
        # An effect that starts or ends is no lasting harm.
        falls = {
            derived.current(before.but(effects=after.effects), ability)
            - derived.current(after, ability)
            for after in afters.values()
        }
        if max(falls) > 0:
            fall = f"up to −{max(falls)}" if len(falls) > 1 else f"−{max(falls)}"
            parts.append(f"{ability.title()} {fall}")
    return parts


def _gain_counts(before: Character, endings: Endings) -> list[int]:
    if min(structs.astuple(before.afflictions)) == SEVERE:
        return [0]
    return [len(ending.all(events.Gain)) for ending in endings]


def harm_done(before: Character, endings: Endings, in_full: bool = False) -> str:
    """The scores struck and the affliction gains, such as `Wounds 14, two afflictions`.

    `in_full` adds the other scores that rise, and the abilities that fall.
    """
    parts = []
    for track in dict.fromkeys([*_tracks_struck(endings), *(TRACKS if in_full else ())]):
        scores = [ending.character.scores[track] for ending in endings]
        if max(scores) > before.scores[track]:
            parts.append(f"{track.title()} {_span(scores)}")
    if in_full:
        parts += _ability_falls(before, endings)
    gains = _gain_counts(before, endings)
    most = counted(max(gains), "affliction", spell=True)
    if min(gains) < max(gains):
        parts.append(f"{spelt(min(gains))} to {most}" if min(gains) else f"up to {most}")
    elif max(gains):
        parts.append(most)
    return ", ".join(parts)


def _least_harm(before: Character, endings: Endings) -> str:
    """The harm that all of these endings have in common, whatever else may follow."""
    parts = []
    for track in _tracks_struck(endings):
        score = min(ending.character.scores[track] for ending in endings)
        if score > before.scores[track]:
            parts.append(f"{track.title()} {score} or more")
    if gains := min(_gain_counts(before, endings)):
        parts.append(f"at least {counted(gains, 'affliction', spell=True)}")
    return ", ".join(parts)


def _points_held(before: Character, endings: Endings, with_limit: bool) -> str:
    """The damage points on each track where they may rise."""
    parts = []
    for track in TRACKS:
        points = [ending.character.points[track] for ending in endings]
        if max(points) > before.points[track]:
            limit = derived.holds(before, track)
            amount = f"{_span(points)} of {limit}" if with_limit else _span(points)
            noun = "point" if amount == "1" else "points"
            parts.append(f"{amount} {track.title()} {noun}")
    return listed(parts)


class Consequences:
    """Sorts the endings of a forecast by what they do to a character, and puts that into words."""

    def __init__(self, before: Character, endings: Endings) -> None:
        self._before, self._endings, self._exact = before, endings, is_exact(endings)
        self.removed = self._where(lambda ending: ending.character.removed)
        self.succumbing = self._where(lambda ending: ending.all(events.Succumbed))
        self._persona = self._where(
            lambda ending: ending.character.persona_in_control and not before.persona_in_control
        )
        self._out_of_body = self._where(
            lambda ending: ending.character.out_of_body and not before.out_of_body
        )
        others = self._where(
            lambda e: e.finished and not e.character.removed and not e.all(events.Succumbed)
        )
        self._scarred = [ending for ending in others if ending.all(events.ScoreChanged)]
        self._unscarred = [ending for ending in others if not ending.all(events.ScoreChanged)]

    def _where(self, happens: Callable[[Ending[Character]], object]) -> Endings:
        return [ending for ending in self._endings if happens(ending)]

    @property
    def dangerous(self) -> bool:
        """Whether anything worse than damage points may follow."""
        lost_control = self._persona or self._out_of_body
        return bool(
            self.removed or self.succumbing or self._scarred or lost_control or not self._exact
        )

    def price(self, in_full: bool = False, who: Person = YOU, opening: str = "") -> str:
        """All that may follow, or nothing if it is certain that nothing does.

        `opening` leads into the first sentence, if that is one about lasting harm.
        """
        harms = self._harms(in_full, who)
        sentences = [sentence(opening + "; ".join(harms))] if harms else []
        if self._exact and self._unscarred:
            points = _points_held(self._before, self._unscarred, with_limit=not harms)
            if points and harms:
                sentences.append(f"Otherwise {who.subject} have {points}.")
            elif points:
                sentences.append(f"{who.subject.title()} would have {points}, and not succumb.")
        if rituals := self._where(lambda ending: ending.all(events.RitualForeseen)):
            counts = [len(ending.all(events.RitualForeseen)) for ending in rituals]
            clause = f"{who.possessive} ritual takes {_span(counts)} Reaction"
            sentences.append(sentence(self._with_chance(rituals, clause)))
        if self._persona:
            clause = f"{who.possessive} other self takes control"
            sentences.append(sentence(self._with_chance(self._persona, clause)))
        if self._out_of_body:
            clause = f"{who.subject} leave {who.possessive} body"
            sentences.append(sentence(self._with_chance(self._out_of_body, clause)))
        if not self._exact and total_chance(self.removed) < 1:
            sentences.append(NOT_ALL_COUNTED)
        return " ".join(sentences)

    def _harms(self, in_full: bool, who: Person) -> list[str]:
        """A clause each for succumbing, for scores that rise without it, and for removal.

        No ending counts in two of them, so their chances can be added.
        """
        clauses = []
        if survived := [ending for ending in self.succumbing if not ending.character.removed]:
            harm = self._harm(survived, in_full)
            clause = f"{who.subject} succumb: {harm}" if harm else f"{who.subject} succumb"
            clauses.append(self._with_chance(survived, clause))
        if self._scarred:
            harm = self._harm(self._scarred, in_full) or "a higher score"
            clauses.append(self._with_chance(self._scarred, f"{who.subject} are left with {harm}"))
        if self.removed:
            clauses.append(self._with_chance(self.removed, f"{who.subject} are removed from play"))
        return clauses

    def _harm(self, endings: Endings, in_full: bool) -> str:
        if self._exact:
            return harm_done(self._before, endings, in_full)
        return _least_harm(self._before, endings)

    def _with_chance(self, endings: Endings, clause: str) -> str:
        chance = total_chance(endings)
        if chance == 1:
            return clause
        return f"{how_often(chance) if self._exact else at_least_how_often(chance)} {clause}"
