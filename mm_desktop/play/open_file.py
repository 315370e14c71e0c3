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
RESTORING = "bringing back a backup"
# Large fields, with their empty values. They are validated only when they change.
_BULKY: dict[str, object] = {
    "portrait": b"",
    "notes": "",
    "journal": (),
    "rolls": (),
    "whispers": (),
    "handouts": (),
    "pictures": {},
}


class UndoStep(NamedTuple):
    """One undoable change, as the old and new values of the fields that it changed.

    Steps that change different fields can therefore be undone in any order.
    """

    label: str
    key: str
    before: dict[str, Any]
    after: dict[str, Any]


class OpenFile(Generic[S]):
    """An autosaved file with undo and redo, and listeners that hear of every change."""

    growing_field = ""
    """The name of a long list field, of which only the changed items are validated."""
    outside_undo: tuple[str, ...] = ()
    """The fields that restoring an earlier version leaves as they are."""

    def __init__(self, file: AutosavedFile[S]) -> None:
        self.file = file
        self.listeners: list[Callable[[], None]] = []
        self.after_save: list[Callable[[], None]] = []
        """Called after each job on the file, when `file.on_disk` may have changed."""
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self.notice = ""
        """News for the user, until dismissed."""
        self._reloads, self._problems = file.reloads, self._file_problems()

    @property
    def value(self) -> S:
        return self.file.value

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def saved_value(self) -> S | None:
        """What the file is known to hold. None while the user must choose between versions."""
        return None if self.file.conflict else self.file.on_disk

    def change(self, label: str, value: S, key: str = "") -> None:
        """Change to `value` as one undo step, merged into the last step if it has this `key`."""
        if fields := self._differences(value):
            merges = bool(key and self.done and self.done[-1].key == key)
            self._add_undo_step(label, key, fields, self.done[-1] if merges else None)
            self.announce()

    def record(self, value: S) -> None:
        """Change to `value` without an undo step."""
        self.put_quietly(value)
        self.announce()

    def put_quietly(self, value: S) -> None:
        """As `record`, for a caller who announces once after several changes."""
        if fields := self._differences(value):
            self._validate_and_put(fields)

    def record_typing(self, edit: Callable[[S], S]) -> None:
        """Change text whose field has an undo of its own. No step here will then take it back.

        To that end, `edit` is also made to what each step remembers. A step that is left with
        nothing to change is dropped.
        """
        fields = self._differences(edit(self.value))
        self._validate_and_put(fields)
        for steps in (self.done, self.undone):
            for step in [each for each in steps if each.before.keys() & fields.keys()]:
                for side in (step.before, step.after):
                    edited = structs.asdict(edit(self.value.but(**side)))
                    side.update({name: edited[name] for name in side})
                if step.before == step.after:
                    steps[:] = [other for other in steps if other is not step]
        self.announce()

    def _differences(self, value: S) -> dict[str, Any]:
        """The fields of `value` that differ from the current ones, by name."""
        old = structs.asdict(self.value)
        return {
            name: new
            for name, new in structs.asdict(value).items()
            if new is not old[name] and new != old[name]
        }

    def undo(self) -> None:
        if self.done:
            self._undo_or_redo(self.done[-1], forward=False)
            self.announce()

    def redo(self) -> None:
        if self.undone:
            self._undo_or_redo(self.undone[-1], forward=True)
            self.announce()

    def restore_version(self, earlier: S, label: str = RESTORING) -> None:
        """Change to an earlier version of the file, as one undo step."""
        kept = ("format", "game", "id", "saved", "versions", "taken_back", *self.outside_undo)
        fields = {name: v for name, v in structs.asdict(earlier).items() if name not in kept}
        self._add_undo_step(label, "", fields, None)
        self._after_load()
        self.announce()

    def require_safe_for_copy(self, path: Path) -> None:
        """Raise `Refused` if a copy of this file must not be saved at `path`."""
        if path == self.path:
            raise Refused("That is the file itself, which is saved already.")

    def set_notice(self, notice: str) -> None:
        self.notice = notice
        self.announce()

    def announce(self) -> None:
        """Call every listener, because something that they show has changed."""
        for listener in list(self.listeners):
            listener()

    def sync(self) -> None:
        """Look for a change from outside and save our own, and wait until that is done."""
        self.file.start_now()
        self.file.lane.wait()

    def save(self) -> None:
        """Save any change, and wait until that is done."""
        if self.file.unsaved:
            self.file.start_now()
        self.file.lane.wait()

    def start_saving(self) -> None:
        """Start to save now, since another device waits for that."""
        self.file.start_now()

    def save_soon(self) -> None:
        """Start to save any change. A slow disk finishes in the background."""
        if self.file.unsaved:
            self.file.start_now()
        self.file.lane.wait_briefly()

    def resolve_conflict(self, keep_ours: bool) -> None:
        """Keep one of two versions, and set the other aside among the backups."""
        self.file.resolve_conflict(keep_ours)
        self.file.lane.wait_briefly()

    def make_again(self) -> None:
        """Save at the path from which the file was moved or deleted."""
        self.file.make_again()
        self.file.lane.wait_briefly()

    def follow_file(self) -> None:
        """After a job on the file, announce a reload, or a problem that has come or gone."""
        reloaded, self._reloads = self.file.reloads != self._reloads, self.file.reloads
        problems, self._problems = self._problems, self._file_problems()
        if reloaded:
            self._reloaded()
        if reloaded or problems != self._problems:
            self.announce()
        for listener in list(self.after_save):
            listener()

    def _file_problems(self) -> tuple[object, ...]:
        file = self.file
        return file.failure, file.conflict, file.choice_failure, file.can_rescue, file.missing

    def _reloaded(self) -> None:
        # These steps would now take back what someone else did.
        self.done, self.undone = [], []
        self.notice = "The file was changed outside this app, and has been reloaded."
        self._after_load()

    def _after_load(self) -> None:
        """Called when the whole value has been replaced by one read from a file."""

    def _add_undo_step(
        self,
        label: str,
        key: str,
        fields: dict[str, Any],
        merge_into: UndoStep | None,
        **lasting: Any,
    ) -> None:
        """Set these fields, and record that as a new undo step or as part of `merge_into`.

        The `lasting` fields are set along with them, and no undo takes those back.
        """
        before = {name: getattr(self.value, name) for name in fields}
        self._validate_and_put(fields | lasting)
        if merge_into:
            self.done = [step for step in self.done if step is not merge_into]
            before, fields = before | merge_into.before, merge_into.after | fields
        self.done = [*self.done[1 - MAX_UNDO :], UndoStep(label, key, before, fields)]
        self.undone = []

    def _undo_or_redo(self, step: UndoStep, forward: bool) -> None:
        """Redo the step if `forward`, or else undo it."""
        source, target = (self.undone, self.done) if forward else (self.done, self.undone)
        source[:] = [other for other in source if other is not step]
        target.append(step)
        self._put(self.value.but(**(step.after if forward else step.before)))

    def _has_values(self, fields: dict[str, Any]) -> bool:
        return all(getattr(self.value, name) == value for name, value in fields.items())

    def _validate_and_put(self, fields: dict[str, Any]) -> None:
        self._validate(fields)
        self._put(self.value.but(**fields))

    def _validate(self, fields: dict[str, Any]) -> None:
        """Raise `Refused` if, with these fields set, the saved file could not be read back."""
        try:
            self.file.decode(compact(self._part_to_validate(fields)))
        except Unreadable as error:
            raise Refused(f"That cannot be saved. {error}") from None

    def _part_to_validate(self, fields: dict[str, Any]) -> S:
        """The value with these fields set, less whatever is large and has not changed."""
        value = checked = self.value.but(**fields)
        if self.growing_field:
            new, old = getattr(value, self.growing_field), getattr(self.value, self.growing_field)
            pairs = zip_longest(new, old) if new is not old else ()
            changed = tuple(item for item, was in pairs if item is not was and item is not None)
            checked = value.but(**{self.growing_field: changed})
        bulky = {name: empty for name, empty in _BULKY.items() if hasattr(value, name)}
        return checked.but(**{name: bulky[name] for name in bulky.keys() - fields.keys()})

    def _put(self, value: S) -> None:
        self.file.put(value)
