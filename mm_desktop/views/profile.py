"""A character's profile: its fields for any form, and its text for any reader."""

from collections.abc import Callable
from typing import NamedTuple

from mm_desktop.games.registry import game_named
from mm_desktop.storage.document import AnyDocument, Profile
from mm_desktop.views.form_builder import FormBuilder, S, Section, T

READERS = "The GM and your table can read this"


class ProfileField(NamedTuple):
    """One field of the profile: its wording, and how it is read and written."""

    label: str
    hint: str
    read: Callable[[Profile], str]
    write: Callable[[Profile, str], Profile]


PLAYER = ProfileField(
    "Player",
    "Your own name",
    lambda profile: profile.player,
    lambda profile, text: profile.but(player=text),
)
PRONOUNS = ProfileField(
    "Pronouns",
    "such as she, he or they",
    lambda profile: profile.pronouns,
    lambda profile, text: profile.but(pronouns=text),
)
APPEARANCE = ProfileField(
    "Appearance",
    "What does a stranger notice first?",
    lambda profile: profile.appearance,
    lambda profile, text: profile.but(appearance=text),
)
BACKSTORY = ProfileField(
    "Backstory",
    "Where do they come from, and why did they leave?",
    lambda profile: profile.backstory,
    lambda profile, text: profile.but(backstory=text),
)
GOALS = ProfileField(
    "Goals",
    "What do they want, and what would they give for it?",
    lambda profile: profile.goals,
    lambda profile, text: profile.but(goals=text),
)
BONDS = ProfileField(
    "Bonds",
    "Whom do they love, owe or fear?",
    lambda profile: profile.bonds,
    lambda profile, text: profile.but(bonds=text),
)
SHORT_FIELDS = (PLAYER, PRONOUNS)
LONG_FIELDS = (APPEARANCE, BACKSTORY, GOALS, BONDS)
FIELDS = (*SHORT_FIELDS, *LONG_FIELDS)


def profile_fields(form: Section[S, T], profile: Profile, lines: int = 3) -> Profile:
    """Declare the profile's fields, each long one `lines` high, and return what they hold."""
    for field in FIELDS:
        height = lines if field in LONG_FIELDS else 0
        typed = form.text(field.label, field.read(profile), placeholder=field.hint, lines=height)
        profile = field.write(profile, typed)
    return profile


def field_form(field: ProfileField, form: FormBuilder[Profile, str], _: Profile) -> None:
    """The form for one field, which leaves the others as they are when it is saved."""
    form.describe(field.label, f"{READERS}.")
    lines = 8 if field in LONG_FIELDS else 0
    was = field.read(form.original)
    form.submit("Save", form.text(field.label, was, placeholder=field.hint, lines=lines))


def written(profile: Profile, fields: tuple[ProfileField, ...] = FIELDS) -> dict[str, str]:
    """The text of those fields that have been filled in, by their labels."""
    texts = {field.label: field.read(profile).strip() for field in fields}
    return {label: text for label, text in texts.items() if text}


def line_under_the_name(document: AnyDocument, character: object) -> str:
    """The pronouns, and what the game says of the character as they now are."""
    subtitle = game_named(document.game).presenter.subtitle(character)
    return " · ".join(filter(None, (document.profile.pronouns, subtitle)))
