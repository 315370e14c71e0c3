"""A character's profile: its fields for any form, and its text for any reader."""

from typing import NamedTuple

from mm_desktop.storage.document import Profile
from mm_desktop.views.form_builder import S, Section, T


class ProfileField(NamedTuple):
    """How one field of the profile is worded."""

    label: str
    hint: str


PLAYER = ProfileField("Player", "Your own name")
PRONOUNS = ProfileField("Pronouns", "such as she, he or they")
APPEARANCE = ProfileField("Appearance", "What does a stranger notice first?")
BACKSTORY = ProfileField("Backstory", "Where do they come from, and why did they leave?")
GOALS = ProfileField("Goals", "What do they want, and what would they give for it?")
BONDS = ProfileField("Bonds", "Whom do they love, owe or fear?")


def profile_fields(form: Section[S, T], profile: Profile, lines: int = 3) -> Profile:
    """Declare the profile's fields, each long one `lines` high, and return what they hold."""

    def text(field: ProfileField, default: str, lines: int = 0) -> str:
        return form.text(field.label, default, placeholder=field.hint, lines=lines)

    return Profile(
        player=text(PLAYER, profile.player),
        pronouns=text(PRONOUNS, profile.pronouns),
        appearance=text(APPEARANCE, profile.appearance, lines),
        backstory=text(BACKSTORY, profile.backstory, lines),
        goals=text(GOALS, profile.goals, lines),
        bonds=text(BONDS, profile.bonds, lines),
    )


def written(profile: Profile) -> dict[str, str]:
    """The fields that have been filled in, by their labels."""
    texts = {
        PLAYER: profile.player,
        PRONOUNS: profile.pronouns,
        APPEARANCE: profile.appearance,
        BACKSTORY: profile.backstory,
        GOALS: profile.goals,
        BONDS: profile.bonds,
    }
    return {field.label: text.strip() for field, text in texts.items() if text.strip()}
