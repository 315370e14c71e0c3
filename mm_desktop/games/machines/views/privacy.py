"""The text on a sheet that is not for everyone at the table."""

from mm_desktop.games.machines.rules.character import Character, OwnWords
from mm_desktop.games.machines.views.cards import persona_name


def _public_words(words: OwnWords) -> OwnWords:
    """Strangers are people in the story, and renamings are the table's, so both are kept."""
    return OwnWords(strangers=words.strangers, renamings=words.renamings)


def for_anyone(character: Character) -> Character:
    """Without the player's own words, and the descriptions of gear that is not identified."""
    features = tuple(each.but(text=each.known_text) for each in character.features)
    return character.but(words=_public_words(character.words), features=features)


def own_words_of(copy: Character, ours: Character) -> Character:
    """The copy with our own words, unless it has some itself."""
    if copy.words != _public_words(copy.words):
        return copy
    words = ours.words.but(strangers=copy.words.strangers, renamings=copy.words.renamings)
    return copy.but(words=words)


def own_words_in_receipts(character: Character) -> list[str]:
    return [persona_name(character)] if character.words.persona else []


def with_secrets_of(copy: Character, ours: Character) -> Character:
    """The copy, with all that `for_anyone` has left out of it taken from ours."""
    texts = {each.id: each.text for each in ours.features}
    features = tuple(
        each.but(text=each.text or texts.get(each.id, "")) if each.knowledge_left else each
        for each in copy.features
    )
    return own_words_of(copy.but(features=features), ours)
