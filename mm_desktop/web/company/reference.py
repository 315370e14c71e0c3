"""The rules reference as forms: a search over the topics, and each topic with its table."""

from functools import partial
from typing import Any

from mm_desktop.views.actions import Action
from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import FormBuilder, Section
from mm_desktop.views.marks import Tone
from mm_desktop.views.reference import Rows, Topic, reference_of

_NARROW_TABLE = 42
"""The characters in a row that a small phone can set side by side."""


def search_action(game: str) -> Action[Any, Any]:
    return Action("Look up a rule", form=partial(_search_form, game))


def topic_action(game: str, key: str) -> Action[Any, Any]:
    """Opens the topic that a form or a part names, or the search if there is no such topic."""
    topic = next((each for each in reference_of(game).topics if each.key == key), None)
    if topic is None:
        return search_action(game)
    return Action(topic.title, form=partial(_topic_form, topic))


def _search_form(game: str, form: FormBuilder[Any, Any], _: object) -> None:
    reference = reference_of(game)
    form.describe("Rules reference")
    query = form.text("Search the rules", placeholder="A word or two")
    found, topics = reference.search(query), form.group("stack", key="topics")
    for topic in found:
        topics.button(topic.title, form=partial(_topic_form, topic), key=topic.key)
    if not found:
        topics.note(f"No topic has all of “{one_line(query, 60)}”.", "muted")
    form.note(reference.credit, "small", Tone.QUIET)


def _topic_form(topic: Topic, form: FormBuilder[Any, Any], _: object) -> None:
    form.describe(topic.title)
    for paragraph in topic.text:
        form.note(paragraph)
    if topic.rows:
        _table(form, topic.rows)
    for mark, paragraph in topic.marked:
        marked = form.group("stack")
        marked.note(mark, "strong", Tone.ACCENT)
        marked.note(paragraph)


def _table(section: Section[Any, Any], rows: Rows) -> None:
    """A table in columns, or if it is too wide for that, as a card for each row."""
    header, *body = rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if len(widths) > 2 and sum(widths) > _NARROW_TABLE:
        for row in body:
            card = section.group("stack", framed=True)
            for title, cell in zip(header, row, strict=True):
                if cell:
                    card.note(f"{title}: {cell}", "strong" if title == header[0] else "")
        return
    table = section.group("table", shares=[min(width, 20) + 2 for width in widths], framed=True)
    for title in header:
        table.note(title, "strong", Tone.ACCENT)
    for row in body:
        for cell in row:
            table.note(cell or "–")
