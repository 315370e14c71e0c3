"""A form's long lists, cut to what a phone should be sent at once."""

from mm_desktop.views.english import numeral
from mm_desktop.views.forms import Button, ChoiceField, Group, Part

SHOW_MORE = "show more options"
"""The key of the button under a list that has been cut."""


def shortened(group: Group, most: int) -> Group:
    """The group with no more than `most` options in any list, apart from those chosen."""
    return group.but(parts=tuple(_shortened(part, most) for part in group.parts))


def _shortened(part: Part, most: int) -> Part:
    if isinstance(part, Group):
        return shortened(part, most)
    if not isinstance(part, ChoiceField) or part.style != "list":
        return part
    kept = tuple(
        option
        for at, option in enumerate(part.options)
        if at < most or option.ticked or option.key == part.value
    )
    if len(kept) == len(part.options):
        return part
    name = f"Show more ({numeral(len(part.options) - len(kept))} left)"
    parts = part.but(options=kept), Button("small", key=SHOW_MORE, name=name)
    return Group("stack", parts, key=f"first of {part.key}", label=part.label)
