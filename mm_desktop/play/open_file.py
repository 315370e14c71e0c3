"""An open file, with named undo and redo."""

from collections.abc import Callable
from itertools import zip_longest
from pathlib import Path
from typing import Any, Generic, NamedTuple

from msgspec import structs

from mm_desktop.engine.values import Refused
from mm_desktop.storage.autosave import AutosavedFile, S
from mm_desktop.storage.disk import Unreadable
from mm_desktop.storage.stored import compact

MAX_UNDO = 200
# Checked only when they change.
_BULKY = {"portrait": b"", "notes": "", "rolls": ()}


class UndoStep(NamedTuple):
    """Only the fields that changed, so that steps which touch different ones commute."""

    label: str
    key: str
    before: dict[str, Any]
    after: dict[str, Any]


class OpenFile(Generic[S]):
    long_field = ""
    """A long list, of which only the changed items need checking."""
    outside_undo: tuple[str, ...] = ()

    def __init__(self, file: AutosavedFile[S]) -> None:
        self.file = file
        self.listeners: list[Callable[[], None]] = []
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self.notice = ""
        """News for the user, until dismissed."""

    @property
    def value(self) -> S:
        return self.file.value

    @property
    def path(self) -> Path:
        return self.file.path

    def change(self, label: str, value: S, key: str = "") -> None:
        """Become `value`, as one undo step. One with the key of the step before joins that step."""
        if fields := self._differences(value):
            joins = bool(key and self.done and self.done[-1].key == key)
            self._step(label, key, fields, self.done[-1] if joins else None)
            self.announce()

    def record(self, value: S) -> None:
        """Become `value`, outside undo."""
        self._store(self._differences(value))
        self.announce()

    def _differences(self, value: S) -> dict[str, Any]:
        old = structs.asdict(self.value)
        return {
            name: new
            for name, new in structs.asdict(value).items()
            if new is not old[name] and new != old[name]
        }

    def undo(self) -> None:
        if self.done:
            self._move(self.done[-1], forward=False)
            self.announce()

    def redo(self) -> None:
        if self.undone:
            self._move(self.undone[-1], forward=True)
            self.announce()

    def bring_back(self, earlier: S) -> None:
        """Become an earlier version, in one undoable step."""
        left = ("format", "game", "id", "saved", "versions", *self.outside_undo)
        fields = {name: v for name, v in structs.asdict(earlier).items() if name not in left}
        self._step("bringing back a backup", "", fields, None)
        self._resume()
        self.announce()

    def require_safe_for_copy(self, path: Path) -> None:
        if path == self.path:
            raise Refused("That is the file itself, which is saved already.")

    def set_notice(self, notice: str) -> None:
        self.notice = notice
        self.announce()

    def announce(self) -> None:
        for listener in list(self.listeners):
            listener()

    def sync(self) -> None:
        """Notice changes from outside, and save our own."""
        self._watching(self.file.poll)
        self.save()

    def save(self) -> None:
        self._watching(self.file.save)

    def choose(self, ours: bool) -> None:
        self._watching(lambda: self.file.choose(ours))

    def _watching(self, act: Callable[[], object]) -> None:
        """Let the file act, and tell the listeners if they would see a difference."""
        file = self.file
        trouble, reloads = (file.failure, file.conflict, file.can_rescue), file.reloads
        act()
        if file.reloads != reloads:
            self._reloaded()
        elif trouble == (file.failure, file.conflict, file.can_rescue):
            return
        self.announce()

    def _reloaded(self) -> None:
        # These steps would now take back what someone else did.
        self.done, self.undone = [], []
        self.notice = "The file was changed outside this app, and has been reloaded."
        self._resume()

    def _resume(self) -> None:
        """Take up a value that has come whole from a file."""

    def _step(self, label: str, key: str, fields: dict[str, Any], joins: UndoStep | None) -> None:
        before = {name: getattr(self.value, name) for name in fields}
        self._store(fields)
        if joins:
            self.done = [step for step in self.done if step is not joins]
            before, fields = before | joins.before, joins.after | fields
        self.done = [*self.done[1 - MAX_UNDO :], UndoStep(label, key, before, fields)]
        self.undone = []

    def _move(self, step: UndoStep, forward: bool) -> None:
        source, target = (self.undone, self.done) if forward else (self.done, self.undone)
        source[:] = [other for other in source if other is not step]
        target.append(step)
        self._put(self.value.but(**(step.after if forward else step.before)))

    def _holds(self, fields: dict[str, Any]) -> bool:
        return all(getattr(self.value, name) == value for name, value in fields.items())

    def _store(self, fields: dict[str, Any]) -> None:
        """Refuse what could not be read back, while the user can still mend it."""
        value = checked = self.value.but(**fields)
        if self.long_field:
            new, old = getattr(value, self.long_field), getattr(self.value, self.long_field)
            pairs = zip_longest(new, old) if new is not old else ()
            changed = tuple(item for item, was in pairs if item is not was and item is not None)
            checked = value.but(**{self.long_field: changed})
        bulky = {name: empty for name, empty in _BULKY.items() if hasattr(value, name)}
        checked = checked.but(**{name: bulky[name] for name in bulky.keys() - fields.keys()})
        try:
            self.file.decode(compact(checked))
        except Unreadable as error:
            raise Refused(f"That cannot be saved. {error}") from None
        self._put(value)

    def _put(self, value: S) -> None:
        self.file.put(value)
