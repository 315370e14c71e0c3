"""A recap of an evening: plain text with a title in its first line, and its Markdown."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from mm_desktop.engine.highlights import Highlight, HighlightKind
from mm_desktop.storage.campaign import Campaign, LogLine
from mm_desktop.views import evenings
from mm_desktop.views.campaign_log import said_once
from mm_desktop.views.english import listed, numeral, one_line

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
    """The evening's highlights under their headings. With secrets, the whole log follows."""
    lines = [line for line in campaign.log[evening.start : evening.stop] if not line.undone]
    title = f"{one_line(campaign.name, 200)}: {evenings.heading(campaign.log, evening)}"
    names = {key: one_line(name, 200) for key, name in names.items()}
    told = [line for line in lines if with_secrets or not _is_secret_loot(line)]
    sections = _sections(told, names, with_secrets or campaign.shown != "names")
    if with_secrets:
        title += " (for the GM only)"
        sections["The whole log"] = [line.text for line in said_once(lines, names)]
    elif not any(sections.values()):
        seen = list(campaign.seen_by_players(reversed(lines)))
        sections["At the table"] = [line.public_text or line.text for line in reversed(seen)]
    members = {line.member for line in lines}
    paragraphs = [title]
    if present := [name for key, name in names.items() if key in members]:
        paragraphs.append(f"With {listed(present)}.")
    for heading, items in sections.items():
        if items:
            paragraphs.append("\n".join([heading, *(BULLET + item for item in items)]))
    return "\n\n".join(paragraphs)


def _is_secret_loot(line: LogLine) -> bool:
    return not line.public and any(each.kind == "loot" for each in line.highlights)


def _sections(
    lines: Sequence[LogLine], names: Mapping[str, str], with_gains: bool
) -> dict[str, list[str]]:
    latest: dict[object, tuple[str, Highlight]] = {}
    for at, line in enumerate(lines):
        for number, each in enumerate(line.highlights):
            latest[each.kind, each.about or (at, number)] = line.member or "", each
    texts: dict[HighlightKind, list[str]] = defaultdict(list)
    gains: dict[str, list[str]] = defaultdict(list)
    earned: Counter[str] = Counter()
    for member, each in latest.values():
        text, name = one_line(each.text, 1_000), names.get(member, "Someone")
        if each.kind == "experience":
            earned[name] += each.amount
        elif each.kind == "gain":
            gains[name].append(text)
        elif each.kind == "fall":
            texts["fall"].append(f"{name} {text}.")
        elif text:
            texts[each.kind].append(text)
    marks = [f"{name} gained {listed(gained)}." for name, gained in gains.items()]
    beaten = Counter(texts["foe"])
    return {
        "Scenes played": texts["scene"],
        "Foes beaten": [f"{n} × {name}" if n > 1 else name for name, n in beaten.items()],
        "Loot": texts["loot"],
        "Handouts": texts["handout"],
        "Lasting marks": marks if with_gains else [],
        "The fallen": list(dict.fromkeys(texts["fall"])),
        "Experience": _experience(earned),
    }


def _experience(earned: Mapping[str, int]) -> list[str]:
    """A sentence for each amount, with all who earned it."""
    earners = defaultdict(list)
    for name, amount in earned.items():
        if amount > 0:
            earners[amount].append(name)
    return [
        f"{listed(who)} {'each earned' if who[1:] else 'earned'} {numeral(amount)}."
        for amount, who in earners.items()
    ]


def is_heading(body: Sequence[str], at: int) -> bool:
    """Whether a line begins a paragraph, and has a list directly under it."""
    begins = at == 0 or not body[at - 1].strip()
    has_list = at + 1 < len(body) and body[at + 1].startswith(BULLET)
    return begins and has_list and bool(body[at].strip()) and not body[at].startswith(BULLET)


def title_and_body(text: str) -> tuple[str, list[str]]:
    """A recap's first line, and all its others."""
    title, *body = text.strip().splitlines() or [""]
    return title, body


def as_markdown(text: str) -> str:
    """Only the title, headings and bullets become markup."""
    title, body = title_and_body(text)
    written, in_list = [f"# {_escaped(title)}"], False
    for at, line in enumerate(body):
        if not line.strip():
            continue
        is_item = line.startswith(BULLET)
        if not (is_item and in_list):
            written.append("")
        if is_item:
            written.append(f"- {_escaped(line.removeprefix(BULLET))}")
        else:
            written.append(f"## {_escaped(line)}" if is_heading(body, at) else _escaped(line))
        in_list = is_item
    return "\n".join(written) + "\n"


def _escaped(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line.strip()))
