"""The chronicle entries that commands leave, and the one that starts a chronicle."""

from mm_desktop.engine.flow import C, CommandRun, K
from mm_desktop.engine.values import TEXT_LENGTH
from mm_desktop.games.registry import game_named
from mm_desktop.storage.disk import new_id
from mm_desktop.storage.document import AnyDocument, ChronicleEntry, PendingCommand
from mm_desktop.storage.stored import now
from mm_desktop.views.english import one_line
from mm_desktop.views.presenter import CHECK, UNSEEN, GamePresenter
from mm_desktop.views.results import RollResult


def _summary(result: RollResult | None) -> str:
    return f"{result.number}, {result.headline}" if result else ""


def entry_for(
    presenter: GamePresenter[C, K], label: str, pending: PendingCommand[K], run: CommandRun[C, K]
) -> ChronicleEntry:
    """The entry for a finished command."""
    result = presenter.result(run)
    tags, figures, highlights, dealt = presenter.chronicle_facts(run)
    levels = presenter.levels(run.progress.character)
    if levels != presenter.levels(run.before):
        figures = figures | levels
    detail = "\n".join(map(str, presenter.receipt(run)))[:TEXT_LENGTH]
    return ChronicleEntry(
        pending.id, now(), label, _summary(result), detail, pending.cause, "", tags, figures
    ).but(replaces=pending.replaces, highlights=highlights, dealt=dealt)


def open_failure_entry(
    label: str, pending: PendingCommand[K], result: RollResult | None
) -> ChronicleEntry:
    """The entry for a check that never finished, because it was judged again."""
    return ChronicleEntry(
        pending.id, now(), label, _summary(result), cause=pending.cause, tags=(CHECK,)
    ).but(replaces=pending.replaces)


def open_roll_entry(
    presenter: GamePresenter[C, K], pending: PendingCommand[K], run: CommandRun[C, K]
) -> ChronicleEntry | None:
    """What the table is told of a waiting command, if it has made a roll."""
    result = presenter.result(run) or presenter.quick_prompt(run).result
    if result is None:
        return None
    label = one_line(presenter.label(run.before, run.command), 200)
    return entry_for(presenter, label, pending, run).but(result=_summary(result))


def superseded(entry: ChronicleEntry) -> ChronicleEntry:
    """A check's entry once it has been judged again. What followed from it no longer counts."""
    return entry.but(
        result=f"{entry.result}, then judged again",
        detail="",
        tags=tuple(tag for tag in entry.tags if tag in (CHECK, UNSEEN)),
        figures={},
        highlights=(),
        dealt=None,
    )


def first_entry(document: AnyDocument, title: str) -> AnyDocument:
    """Start a new character's chronicle with an entry that records its starting levels."""
    levels = game_named(document.game).presenter.levels(document.character)
    return document.but(chronicle=(ChronicleEntry(new_id(), now(), title, figures=levels),))
