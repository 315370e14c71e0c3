"""The difference between two JSON values, so that an update carries only what has changed."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from msgspec import Meta

from mm_desktop.engine.values import Name, Refused, Value

_DEEPEST = 3
_MOST_PUT_IN_FRONT = 20

FieldPath = Annotated[tuple[Name, ...], Meta(max_length=_DEEPEST)]
Index = Annotated[int, Meta(ge=0)]


class Replace(Value, frozen=True, tag="replace", tag_field="edit"):
    """The field at `path` has a new value."""

    path: FieldPath
    value: Any


class Splice(Value, frozen=True, tag="splice", tag_field="edit"):
    """The list at `path` keeps its items from `start` to `stop`, with new ones around them."""

    path: FieldPath
    before: list[Any]
    start: Index
    stop: Index
    after: list[Any]


Edit = Replace | Splice


def edits_between(old: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[Edit]:
    if old == new:
        return
    same_fields = isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys()
    if same_fields and len(path) < _DEEPEST:
        for key in new:
            yield from edits_between(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list):
        yield _splice(old, new, path)
    else:
        yield Replace(path, new)


def _splice(old: list[Any], new: list[Any], path: tuple[str, ...]) -> Edit:
    """Keeps the first run that both have, as when a chronicle's last entries move on by one."""
    for at, item in enumerate(new[:_MOST_PUT_IN_FRONT]):
        if item in old:
            start, length = old.index(item), 0
            for was, now in zip(old[start:], new[at:], strict=False):
                if was != now:
                    break
                length += 1
            return Splice(path, new[:at], start, start + length, new[at + length :])
    return Replace(path, new)


def edited(value: Any, edits: Sequence[Edit]) -> Any:
    """A copy with the edits made. The value itself is left as it is."""
    for edit in edits:
        value = _edited_at(value, edit.path, edit)
    return value


def _edited_at(value: Any, path: tuple[str, ...], edit: Edit) -> Any:
    if path and isinstance(value, dict) and path[0] in value:
        return value | {path[0]: _edited_at(value[path[0]], path[1:], edit)}
    if not path and isinstance(edit, Replace):
        return edit.value
    if not path and isinstance(edit, Splice) and isinstance(value, list):
        return [*edit.before, *value[edit.start : edit.stop], *edit.after]
    raise Refused("An update does not fit the sheet.")
