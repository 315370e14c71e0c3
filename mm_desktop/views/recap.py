"""A recap of an evening: plain text with a title in its first line, and its Markdown."""

import re
from collections.abc import Mapping

from mm_desktop.storage.campaign import Campaign
from mm_desktop.views import evenings
from mm_desktop.views.campaign_log import said_once
from mm_desktop.views.english import listed, one_line

BULLET = "• "
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.|^[-+=:]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def key_of(campaign: Campaign, evening: evenings.Evening, with_secrets: bool) -> str:
    """Where the campaign keeps an edited recap. The players' and the GM's own are kept apart."""
    reader = "gm" if with_secrets else "players"
    return f"{evenings.date_of(campaign.log, evening).isoformat()} {reader}"


def draft(
    campaign: Campaign, evening: evenings.Evening, names: Mapping[str, str], with_secrets: bool
) -> str:
    """What happened, in order. Without secrets, it has only what the players' display may show."""
    lines = [line for line in campaign.log[evening.start : evening.stop] if not line.undone]
    title = f"{one_line(campaign.name, 200)}: {evenings.heading(campaign.log, evening)}"
    if with_secrets:
        title += " (for the GM only)"
        told = [line.text for line in said_once(lines, names)]
    else:
        seen = list(campaign.seen_by_players(reversed(lines)))
        told = [line.public_text or line.text for line in reversed(seen)]
    members = {line.member for line in lines}
    present = [one_line(name, 200) for key, name in names.items() if key in members]
    paragraphs = [title]
    if present:
        paragraphs.append(f"With {listed(present)}.")
    if told:
        paragraphs.append("\n".join(BULLET + text for text in told))
    return "\n\n".join(paragraphs)


def title_and_body(text: str) -> tuple[str, list[str]]:
    """A recap's first line, and all its others."""
    title, *body = text.strip().splitlines() or [""]
    return title, body


def as_markdown(text: str) -> str:
    """The title becomes a heading and the bullets a list. Nothing else is read as markup."""
    title, body = title_and_body(text)
    written, in_list = [f"# {_escaped(title)}"], False
    for line in filter(str.strip, body):
        is_item = line.startswith(BULLET)
        if not (is_item and in_list):
            written.append("")
        written.append(f"- {_escaped(line.removeprefix(BULLET))}" if is_item else _escaped(line))
        in_list = is_item
    return "\n".join(written) + "\n"


def _escaped(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line.strip()))
