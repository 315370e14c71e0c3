"""An open character. Every change to one, from any window or laptop, comes through here."""

from collections.abc import Iterable, Sequence
from typing import Any

from mm_desktop.engine.dice import LabelledDice
from mm_desktop.engine.earlier_answers import earlier_answer, earlier_faces, with_unused_dice
from mm_desktop.engine.flow import (
    Answer,
    C,
    Choice,
    CommandRun,
    K,
    Progress,
    Roll,
    resolve,
)
from mm_desktop.engine.requests import AS_ASKED, has_other_ways
from mm_desktop.engine.values import Refused, require_name, without
from mm_desktop.play import entries
from mm_desktop.play.dice_roller import DiceRoller
from mm_desktop.play.handouts import store_pictures
from mm_desktop.play.in_play import CharacterInPlay
from mm_desktop.play.open_file import RESTORING, UndoStep
from mm_desktop.play.order_desk import OrderDesk
from mm_desktop.play.post import Post
from mm_desktop.play.undo_order import with_step_last
from mm_desktop.storage.autosave import AutosavedFile
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.document import (
    MAX_ENTRIES,
    MAX_ROLLS,
    OWN_ENTRY,
    CharacterDocument,
    ChronicleEntry,
    LoggedRoll,
    NextCommand,
    Owner,
    PendingCommand,
)
from mm_desktop.storage.folders import Folders
from mm_desktop.storage.orders import Order
from mm_desktop.storage.pictures import PictureStore
from mm_desktop.storage.post import Roster
from mm_desktop.storage.stored import now
from mm_desktop.views.dice import as_damage, roll_title, working
from mm_desktop.views.english import one_line

AnswerValue = str | tuple[int, ...]
Fields = dict[str, object]
_JUDGED_AGAIN = "Judged again: "


class QuestionWaiting(Refused):
    """Refuses a new command because an earlier one still waits for an answer."""

    def __init__(self) -> None:
        super().__init__("A question is waiting. Answer it first.")


class OpenCharacter(CharacterInPlay[C, K]):
    """A character's file, with the commands, answers and orders that change it."""

    growing_field = "chronicle"
    outside_undo = (
        "rolls",
        "receipts",
        "excerpt",
        "owner",
        "applied",
        "whispers",
        "outgoing",
        "handed",
        "rosters",
        "handouts",
        "pictures",
        "phone",
    )

    def __init__(self, file: AutosavedFile[CharacterDocument[C, K]], roller: DiceRoller) -> None:
        super().__init__(file)
        self.roller, self.pictures = roller, PictureStore(file.store.folders.pictures)
        self.orders, self.post = OrderDesk(self), Post(self)
        self._after_load()

    @property
    def uses_real_dice(self) -> bool:
        """A phone has a choice of its own, whatever this laptop's is."""
        return self.value.phone.real_dice if self.is_on_phone else self.roller.real_dice

    def run(self, command: K, cause: str = "", answers: Sequence[Answer] = ()) -> None:
        """Start a command. It finishes at once, or stops at a question and waits.

        It accepts an open failure, and runs after any question that accepting leads to.
        """
        new = PendingCommand(new_id(), command, tuple(answers), " ".join(cause.split()))
        if not self.failure_is_open:
            self.orders.begin(new)
            self.announce()
            return
        failed, accepted = self._with_failure_accepted()
        if failed.then:
            raise QuestionWaiting
        if accepted.question:
            label = one_line(self.presenter.label(accepted.character, command), 200)
            then = NextCommand(label, command, new.answers, new.cause)
            self._advance(failed.but(then=then), accepted)
            self.announce()
            return
        # If the rules refuse the command, nothing else has been done, and the failure stays open.
        resolve(self.rules.perform, accepted.character, command, answers)
        self._advance(failed, accepted)
        self._report_last()
        try:
            self.orders.begin(new)
        finally:
            self.announce()

    def rejudge(self, command_id: str, command: K) -> None:
        """Replace the latest check with a changed one that keeps its dice, as one undo step."""
        run, was = self.waiting or self.last, self.value.pending or self._last_pending
        chronicle = self.value.chronicle
        if self.waiting and not self.failure_is_open:
            raise QuestionWaiting
        stands = self.waiting or any(entry.id == command_id for entry in reversed(chronicle))
        if not (run and was and was.id == command_id and stands) or was.then:
            raise Refused("Something else has happened since that roll, so it stands.")
        if self.waiting and (prompt := self.quick_prompt):
            chronicle = self._chronicle_with(
                entries.open_failure_entry(self._label(was, run.before), was, prompt.result)
            )
        earlier = with_unused_dice(run.progress.answers, was.earlier)
        pending = PendingCommand(new_id(), command, (), was.cause, earlier, replaces=was.id)
        progress = resolve(self.rules.perform, run.before, command)
        chronicle = tuple(entries.superseded(e) if e.id == was.id else e for e in chronicle)
        taken_back: Fields = {"pending": None, "character": run.before, "chronicle": chronicle}
        if self.value.played:
            taken_back["played"] = without(self.value.played, was.id)
        self.post.withdraw(was.id)
        self._add_undo_step(self._label(pending, run.before), pending.id, taken_back, None)
        self._advance(pending, progress)
        self.announce()

    def answer(self, question_id: str, *values: AnswerValue) -> None:
        """Answer a question, and with more values, those that follow it.

        An answer to any but the open question has come twice or too late, and changes nothing.
        """
        if not question_id or question_id != self.question_id:
            return
        pending, progress = self._open_question()
        if pending.request and values:
            pending = pending.but(request=None)
            progress = self._resolve(pending, ())
            if not has_other_ways(progress.question):
                if values[0] != AS_ASKED:
                    raise Refused("That does not answer the question.")
                values = values[1:]
        for value in values:
            question = progress.question
            if question is None or not (answer := Answer(question.key, value)).fits(question):
                raise Refused("That does not answer the question.")
            progress = self._resolve(pending, (*progress.answers, answer))
        self._advance(pending, progress)
        self.announce()

    def take_up(self, question_id: str, command: K) -> None:
        """Answer a request with the player's own version of its command, if it is still open."""
        pending = self.value.pending
        if pending and pending.request and question_id == self.question_id:
            self.begin(pending.but(command=command, request=None))
            self.announce()

    def settle_request(self) -> None:
        """Run the request as asked, with the app's dice, and let a failure stand. For the GM."""
        pending = self._open_question()[0].but(request=None)
        progress = self._resolve(pending, ())
        if progress.question and has_other_ways(progress.question):
            progress = self._resolve(pending, (Answer(progress.question.key, AS_ASKED),))
        self._advance(pending, self._answer_automatically(pending, progress))
        if self.failure_is_open:
            pending, accepted = self._with_failure_accepted()
            self._advance(pending, self._answer_automatically(pending, accepted))

    def roll_the_rest(self) -> None:
        """Let the app roll the remaining dice, and make the choices that may be left to dice."""
        pending, progress = self._open_question()
        self._advance(
            pending, self._answer_automatically(pending, progress, self.presenter.left_to_dice)
        )
        self.announce()

    def withdraw(self) -> None:
        """Undo the waiting command. Changes made since it began are kept."""
        if self.value.pending:
            self.undo_step(self.value.pending.id)
            self.announce()

    def restore_version(self, earlier: CharacterDocument[C, K], label: str = RESTORING) -> None:
        super().restore_version(self.post.with_later_hand_overs(earlier), label)

    def rename(self, name: str) -> None:
        self.change("rename", self.value.but(name=require_name(name)))

    def set_portrait(self, picture: bytes) -> None:
        self.change("portrait", self.value.but(portrait=picture))

    def annotate(self, entry_id: str, cause: str, note: str) -> None:
        """Set the cause and the private note of a chronicle entry."""
        cause = " ".join(cause.split())
        annotated = tuple(
            entry.but(cause=cause, note=note) if entry.id == entry_id else entry
            for entry in self.value.chronicle
        )
        self.change("chronicle note", self.value.but(chronicle=annotated))

    def add_entry(self, title: str, note: str) -> None:
        """Add an entry of the player's own to the chronicle."""
        entry = ChronicleEntry(new_id(), now(), require_name(title), note=note, tags=(OWN_ENTRY,))
        self.change("chronicle note", self.value.but(chronicle=self._chronicle_with(entry)))

    def log_dice(self, roll: LabelledDice, faces: Sequence[int]) -> None:
        """Add a free roll to the roll log. It cannot be undone."""
        *earlier, new = self._rolls_with([(roll_title(roll), working(roll.dice, faces))])
        new = new.but(id=new_id(), dealt=as_damage(roll, faces))
        self.record(self.value.but(rolls=(*earlier, new)))

    def receive(self, orders: Iterable[Order]) -> None:
        """Carry out those of the GM's orders whose turn has come."""
        self.orders.receive(orders)

    @property
    def folders(self) -> Folders:
        return self.file.store.folders

    def hear(self, roster: Roster) -> None:
        """Take in who is in the party at another laptop's table."""
        self.post.hear(roster)

    def claim(self, term: int = 0) -> None:
        """Record that this laptop plays the character, taking over from any owner up to `term`."""
        laptop, owner = self.file.store.laptop, self.value.owner
        if not owner or owner.laptop != laptop or owner.term < term:
            self.record(self.value.but(owner=Owner(laptop, max(term, self.value.term) + 1)))

    def begin(self, pending: PendingCommand[K]) -> None:
        """Start a command, or go on with the waiting one by these answers. Nothing is announced."""
        if self.value.pending and self.value.pending.id != pending.id:
            raise QuestionWaiting
        self._advance(pending, self._resolve(pending, pending.answers))

    def accept_failure(self) -> list[str]:
        """Decline the offers to mend a roll. Returns the news for the player."""
        pending, accepted = self._with_failure_accepted()
        news = [f"your roll stands ({self._label(pending, self.value.character)})"]
        self._advance(pending, accepted)
        if self.last and self.presenter.needs_receipt(self.last):
            news.append(self.presenter.headline(self.value.name, self.last))
        return news

    def undo_step(self, key: str) -> None:
        """Undo one step, even if it is not the latest, unless that would lose a later change."""
        self.done = with_step_last(self.done, key, self.value)
        self._undo_or_redo(self.done[-1], forward=False)

    def redo_step(self, key: str) -> bool:
        """Redo one step, if the character is still as it was before it."""
        step = next((step for step in self.undone if step.key == key), None)
        if step is None or not self._has_values(step.before):
            return False
        self._undo_or_redo(step, forward=True)
        return True

    def _begin_next(self, then: NextCommand[K]) -> None:
        self._report_last()
        try:
            self.orders.begin(PendingCommand(new_id(), then.command, then.answers, then.cause))
        except Refused as refusal:
            self.notice = f"Not done: {then.label}. {refusal}"

    def _undo_or_redo(self, step: UndoStep, forward: bool) -> None:
        pending = self.value.pending
        again = None if forward else self._still_owed(step.key)
        had_sent = not forward and self.post.withdraw(step.key)
        super()._undo_or_redo(step, forward)
        if had_sent:  # A redo would not reach the others.
            self.undone = []
        # The receipt of an order tells the GM whether it stands.
        receipts = tuple(
            each.but(undone=not forward) if each.order == step.key else each
            for each in self.value.receipts
        )
        self._put(self.value.but(receipts=receipts))
        if pending and pending.then and not self.value.pending:
            self.notice = f"Not done: {pending.then.label}. It was waiting for what is now undone."
        if again:
            self.begin(again)

    def _label(self, pending: PendingCommand[K], before: C) -> str:
        label = self.presenter.label(before, pending.command)
        return one_line(_JUDGED_AGAIN + label if pending.earlier else label, 200)

    def _answer_automatically(
        self,
        pending: PendingCommand[K],
        progress: Progress[C],
        choices: frozenset[str] = frozenset(),
        roll: bool = True,
    ) -> Progress[C]:
        """Reuse earlier answers, `roll` other dice and decline `choices`, until more is asked."""
        while question := progress.question:
            answer = earlier_answer(question, progress.answers, pending.earlier)
            if not answer and isinstance(question, Roll) and roll:
                kept = earlier_faces(question, progress.answers, pending.earlier)
                answer = Answer(question.key, kept + self.roller.throw(question.dice)[len(kept) :])
            elif not answer and isinstance(question, Choice) and question.purpose in choices:
                answer = Answer(question.key, question.declined)
            if not answer:
                break
            progress = self._resolve(pending, (*progress.answers, answer))
        return progress

    def _advance(self, pending: PendingCommand[K], progress: Progress[C]) -> None:
        """Store how far a command has come: its open question, or its result."""
        progress = self._answer_automatically(pending, progress, roll=not self.uses_real_dice)
        run = CommandRun(self.value.character, pending.command, progress)
        if self.presenter.why_owed(pending.command):
            self._owed = pending.but(answers=progress.answers)
        label = self._label(pending, run.before)
        logged = len(self.waiting.progress.events) if self.waiting else 0
        lines = (
            self.presenter.roll_log_line(run.before, event) for event in progress.events[logged:]
        )
        prefix = _JUDGED_AGAIN if pending.earlier else ""
        titled = [(prefix + title, result) for title, result in filter(None, lines)]
        rolls = self._rolls_with(titled, pending.cause, pending.id)
        merge_into = next((step for step in self.done if step.key == pending.id), None)
        if progress.question:
            fields = {"pending": pending.but(answers=progress.answers)}
            self._add_undo_step(label, pending.id, fields, merge_into)
        elif merge_into or progress.events or progress.character != run.before:
            chronicle = self._chronicle_with(entries.entry_for(self.presenter, label, pending, run))
            ended: Fields = {
                "pending": None,
                "character": progress.character,
                "chronicle": chronicle,
            }
            if self.value.played is not None:
                played = pending.but(answers=progress.answers, earlier=(), then=None)
                ended["played"] = (*self.value.played, played)
            sent = self.post.outgoing_for(pending.id, label, run)
            lasting = self.post.fields_after(pending, sent)
            self._add_undo_step(label, pending.id, ended, merge_into, **lasting)
            self.post.finished(pending.id, pending.command, sent)
        else:
            return
        self._put(self.value.but(rolls=rolls))
        if not progress.question:
            self.last, self._last_pending = run, pending
            if pending.then:
                self._begin_next(pending.then)

    def _chronicle_with(self, entry: ChronicleEntry) -> tuple[ChronicleEntry, ...]:
        """The chronicle with this entry added, unless it is full."""
        if len(self.value.chronicle) < MAX_ENTRIES:
            return (*self.value.chronicle, entry)
        self.notice = f"The chronicle is full, at {MAX_ENTRIES:,} entries, and records no more."
        return self.value.chronicle

    def _rolls_with(
        self, lines: list[tuple[str, str]], cause: str = "", entry: str | None = None
    ) -> tuple[LoggedRoll, ...]:
        """The roll log with these (title, result) lines added."""
        at = len(self.value.chronicle)
        new = [LoggedRoll(one_line(title), result, "", at, entry) for title, result in lines]
        if new and not self.waiting:
            # Only the command's own line carries its cause, not the rolls that follow from it.
            new[0] = new[0].but(cause=cause)
        return (*self.value.rolls, *new)[-MAX_ROLLS:]

    def _after_load(self) -> None:
        """Resume a saved question, under rules that may have changed since it was asked."""
        store_pictures(self.value, self.pictures)
        self._replay_pending()
        pending = self.value.pending
        if pending is None:
            return
        if self.waiting is None:
            self._put(self.value.but(pending=None))
            self.notice = "An unfinished action no longer fits the rules, and was not carried out."
            return
        if not any(step.key == pending.id for step in self.done):
            label = self.presenter.label(self.value.character, pending.command)
            self.done.append(UndoStep(label, pending.id, {"pending": None}, {"pending": pending}))
        if self.question is None:
            self._advance(pending, self.waiting.progress)


AnyOpenCharacter = OpenCharacter[Any, Any]
