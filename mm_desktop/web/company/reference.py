"""The rules reference as forms: a search over the topics, and each topic with its table."""

from functools import partial
from typing import Any

from mm_desktop.views.english import one_line
from mm_desktop.views.form_builder import FormBuilder, FormOf, Section
from mm_desktop.views.forms import Button
from mm_desktop.views.marks import Tone
from mm_desktop.views.reference import Rows, Topic, reference_of
from mm_desktop.web.controls import Controls


def search_button(controls: Controls, game: str) -> Button:
    return controls.button(
        "rules", "Look up a rule", partial(_open, controls, partial(_search_form, game))
    )


def offer_topics(controls: Controls, game: str) -> None:
    """Let `topic KEY` be pressed, as the page does beside whatever names a topic."""
    for topic in reference_of(game).topics:
        show = partial(_open, controls, partial(_topic_form, topic))
        controls.button(f"topic {topic.key}", topic.title, show)


def _open(controls: Controls, form: FormOf[Any, Any]) -> None:
    controls.open_form(form, subject=lambda: None, run=lambda command, cause: None)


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
    """A table in columns. On a narrow screen, the page repeats the headings in each row."""
    header, *body = rows
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = section.group("table", shares=[min(width, 20) + 2 for width in widths], framed=True)
    for title in header:
        table.note(title, "heading")
    for row in body:
        for cell in row:
            table.note(cell or "–")
