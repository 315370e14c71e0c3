"""The sheet's actions: the special skills and the common checks."""

from mm_desktop.games.faunae.rules import commands, tables
from mm_desktop.games.faunae.rules.character import Character
from mm_desktop.games.faunae.rules.checks import bonus_of
from mm_desktop.games.faunae.rules.commands import AnyCommand, Attempt, Opponent
from mm_desktop.games.faunae.rules.tables import Characteristic, CommonCheck
from mm_desktop.games.faunae.views import checks
from mm_desktop.games.faunae.views.attempt_fields import USUAL_OPPONENT
from mm_desktop.games.faunae.views.rows import short
from mm_desktop.views.action_rows import ActionRow, ActionsPresenter, Arrangement
from mm_desktop.views.english import numeral, percent, signed

Row = ActionRow[AnyCommand]
_SYNONYMS = {
    CommonCheck.BLUFF: "lie deceive trick",
    CommonCheck.CONSTRUCT: "build make craft repair",
    CommonCheck.DISEASE: "resist illness sickness",
    CommonCheck.ESTIMATE: "guess judge count",
    CommonCheck.HIDE: "conceal stash stealth",
    CommonCheck.LISTEN: "hear eavesdrop",
    CommonCheck.PERSUASION: "persuade convince talk charm",
    CommonCheck.POISON: "resist venom toxin",
    CommonCheck.REACTION: "dodge reflex react",
    CommonCheck.SEARCH: "find look spot sniff smell",
    CommonCheck.SNEAK: "creep stealth quietly",
}


def is_row(key: str) -> bool:
    """Whether this is the key of one of the `action_rows`."""
    return key.partition(" ")[0] in ("skill", *CommonCheck)


def action_rows(character: Character, declared: Attempt) -> list[Row]:
    """Each row changes one thing in the declared check: its skill, or what it is a check of."""
    rows: list[Row] = []
    for skill in character.skills:
        attempt = declared.but(skill=skill.id)
        if skill.characteristic and not declared.action:
            attempt = attempt.but(characteristics=(skill.characteristic,))
        rows.append(_row(f"skill {skill.id}", skill.name, character, attempt).but(synonyms="skill"))
    for common, rule in tables.COMMON_CHECKS.items():
        for used in rule.uses:
            name = f"{common.title()} by {used}" if len(rule.uses) > 1 else common.title()
            row = _row(f"{common} {used}", name, character, _common(common, used, declared))
            text = row.text or f"{checks.PURPOSES[common]}."
            rows.append(row.but(text=text, synonyms=_SYNONYMS[common]))
    return rows


def _common(common: CommonCheck, used: Characteristic, declared: Attempt) -> Attempt:
    """A common check, against what is declared if its rule allows that."""
    rule, opponent = tables.COMMON_CHECKS[common], declared.opponent
    difficulty = declared.difficulty
    if opponent and not rule.opposed_by:
        opponent, difficulty = None, tables.DIFFICULTY_VALUES[tables.Grade.COMMON]
    elif not opponent and not rule.unopposed:
        opponent, difficulty = Opponent(USUAL_OPPONENT), USUAL_OPPONENT
    return declared.but(
        characteristics=(used,),
        difficulty=difficulty,
        opponent=opponent,
        action=common,
        subject=declared.subject if declared.action is common else "",
    )


def against(attempt: Attempt) -> str:
    """What an attempt must meet: a value, or an opponent's roll."""
    if attempt.opponent and attempt.opponent.who:
        return f"{attempt.opponent.name[:20]}’s roll"
    if attempt.opponent:
        return f"d20 {signed(attempt.opponent.bonus)}"
    return numeral(attempt.difficulty)


def _row(key: str, name: str, character: Character, attempt: Attempt) -> Row:
    if attempt.action in tables.SECRET:
        return ActionRow(key, name, "Rolled in secret", None, "Ask the GM to roll it for you.")
    used = ["/".join(map(short, attempt.characteristics))]
    used += [each.name for each in character.skills if each.id == attempt.skill]
    return ActionRow(key, name, f"{' + '.join(used)} · to meet {against(attempt)}", attempt)


def _target(character: Character, command: AnyCommand) -> str:
    assert isinstance(command, Attempt)
    return signed(bonus_of(character, command))


def _chance(character: Character, command: AnyCommand) -> str:
    assert isinstance(command, Attempt)
    if command.opponent and command.opponent.who:
        return ""  # It depends on a sheet that is not at hand.
    return percent(checks.shares(character, command)[0].chance)


def _explain(character: Character, command: AnyCommand) -> str:
    assert isinstance(command, Attempt)
    bonus, chance = checks.explain_bonus(character, command), _chance(character, command)
    roll = f"d{command.die} plus {bonus}."
    return f"{roll} It succeeds {chance}." if chance else roll


ACTIONS: ActionsPresenter[Character, AnyCommand] = ActionsPresenter(
    target=_target,
    chance=_chance,
    explain=_explain,
    arrangement=lambda character: Arrangement(character.action_order, character.hidden_actions),
    arrange=commands.ArrangeActions,
)
