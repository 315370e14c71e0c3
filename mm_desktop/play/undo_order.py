"""Taking a step out of the middle of a character's undo history."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from mm_desktop.engine.values import Refused, without
from mm_desktop.play.open_file import UndoStep
from mm_desktop.storage.document import AnyDocument

# Lists that each command adds an item to, under its own id. Others' items do not stand in the way.
_RECORDS = ("chronicle", "played")


def with_step_last(done: Sequence[UndoStep], key: str, value: AnyDocument) -> list[UndoStep]:
    """The history as if this step had come last. Refused if a later step has built on it."""
    at = next((at for at, step in enumerate(done) if step.key == key), None)
    if at is None:
        raise Refused("It is too long ago to be undone.")
    step, now = done[at], structs.asdict(value)
    later = [_without(key, each) for each in done[at + 1 :]]
    fields = step.after.keys() - _RECORDS
    built_on = any(fields & each.after.keys() for each in later)
    if built_on or any(now[name] != step.after[name] for name in fields):
        raise Refused("The character has been changed since, and that would be lost.")
    records = {name: now[name] for name in _RECORDS if name in step.after}
    moved = step._replace(before=step.before | _dropping(key, records), after=step.after | records)
    return [*done[:at], *later, moved]


def _without(key: str, step: UndoStep) -> UndoStep:
    """A later step, with only the fields that it changed, and no record of the earlier one."""
    changed = [name for name, new in step.after.items() if new != step.before[name]]
    return step._replace(
        before=_dropping(key, {name: step.before[name] for name in changed}),
        after=_dropping(key, {name: step.after[name] for name in changed}),
    )


def _dropping(key: str, fields: dict[str, Any]) -> dict[str, Any]:
    return fields | {name: without(fields[name], key) for name in _RECORDS if fields.get(name)}
