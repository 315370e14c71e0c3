"""Effects as any game shows them: in a line, as chips, and on a receipt."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from mm_desktop.engine.effects import BaseEffect, E, Lasts
from mm_desktop.engine.flow import C, K
from mm_desktop.engine.values import Value
from mm_desktop.views.english import Person, counted, one_line
from mm_desktop.views.form_builder import Section
from mm_desktop.views.marks import Mark
from mm_desktop.views.results import ReceiptLine


class ModifierWords(NamedTuple):
    """One thing that an effect does, such as `Wounds soak +2`."""

    text: str
    helps: bool


class EffectPresenter(Value, Generic[C, K, E], frozen=True, kw_only=True):
    """What a game supplies so that its effects can be shown, written and sent."""

    new: Callable[[str, str], E]
    """An effect with this id and name, and nothing else."""
    held: Callable[[C], Sequence[E]]
    recent: Callable[[C], Sequence[E]]
    modifiers: Callable[[E], list[ModifierWords]]
    modifier_fields: Callable[[Section[Any, Any], E, bool], E]
    """Declares the fields of the modifiers, reset if asked, and returns the effect with them."""
    start: Callable[[E], K]
    end: Callable[[str], K]
    price: Callable[[C, K, Person], str]
    """Any harm that starting or ending an effect would do. Empty if there is none."""
    bearer: str = "character"
    ends: tuple[Lasts, ...] = tuple(Lasts)
    """Those that an effect may be given."""

    def does(self, effect: E) -> str:
        """All of an effect's modifiers. Empty if it has none."""
        return ", ".join(each.text for each in self.modifiers(effect))

    def about(self, effect: E) -> str:
        """What an effect does and how long it has left."""
        return " · ".join(filter(None, (self.does(effect), time_left(effect))))

    def line(self, effect: E, name_limit: int = 500) -> str:
        """Such as `Warded: Wounds soak +2 · 2 turns`."""
        name = one_line(effect.name, name_limit)
        if self.modifiers(effect):
            return f"{name}: {self.about(effect)}"
        return f"{name} · {self.about(effect)}"

    def mark(self, effect: E) -> Mark:
        """A tick if it only helps, a minus if it hinders at all, and otherwise none."""
        modifiers = self.modifiers(effect)
        if not modifiers:
            return Mark.NONE
        return Mark.GOOD if all(each.helps for each in modifiers) else Mark.FALL

    def started_line(self, effect: E) -> ReceiptLine:
        return ReceiptLine(self.mark(effect), effect.name, self.about(effect))

    def printed(self, character: C) -> list[tuple[str, str]]:
        """Each effect's name, and all else about it, for paper."""
        return [(each.name, f"{self.about(each)}\n{each.text}") for each in self.held(character)]

    def text(self, character: C) -> list[str]:
        """The lines of `mm-sheet show`."""
        return [f"Effect: {self.line(each)}" for each in self.held(character)]

    def summary(self, character: C) -> list[dict[str, object]]:
        """What `mm-sheet show --json` says of the effects."""
        return [
            {"name": each.name, "does": self.does(each), "lasts": each.lasts, "turns": each.turns}
            for each in self.held(character)
        ]


def time_left(effect: BaseEffect) -> str:
    if effect.lasts is Lasts.TURNS and not effect.counting:
        return f"next {effect.turns} turns" if effect.turns > 1 else "through next turn"
    return {
        Lasts.TURNS: counted(effect.turns, "turn"),
        Lasts.ENCOUNTER: "this encounter",
        Lasts.REST: "until a rest",
        Lasts.CLEARED: "until cleared",
    }[effect.lasts]


def ended_line(effect: BaseEffect) -> ReceiptLine:
    return ReceiptLine(Mark.NONE, f"Ended: {effect.name}")


def ending_label(held: Sequence[BaseEffect], effect_id: str) -> str:
    """Names the command that ends an effect, which may have run out meanwhile."""
    names = (each.name for each in held if each.id == effect_id)
    return f"Ended: {next(names, 'an effect')}"
