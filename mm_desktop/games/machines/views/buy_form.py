"""The 14-point buy, with its costs and the points left always in view."""

from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.creation import BUDGET, COSTS, points_left
from mm_desktop.games.machines.rules.tables import ABILITIES, PAIRED, ByAbility
from mm_desktop.games.machines.views.names import ABILITY_BLURBS
from mm_desktop.games.machines.views.sheet_types import SheetForm
from mm_desktop.views.english import counted
from mm_desktop.views.form_builder import S, Section, T
from mm_desktop.views.marks import Tone

# Our own suggestions, in the order of the rows.
PRESETS: dict[str, ByAbility[int]] = {
    "Even": ByAbility(6, 6, 6, 6, 6, 6, 6),
    "Fighter": ByAbility(7, 6, 7, 6, 5, 5, 4),
    "Scout": ByAbility(5, 6, 7, 7, 5, 6, 4),
    "Talker": ByAbility(4, 6, 5, 6, 7, 7, 5),
    "Caster": ByAbility(4, 7, 5, 5, 6, 6, 7),
}


def buy_problem(bought: ByAbility[int]) -> str:
    """Why these abilities cannot be bought, or nothing if they can."""
    left = points_left(bought)
    if left > 0:
        return f"Spend {counted(left, 'more point')}, or take a preset."
    return f"That is {counted(-left, 'point')} too many." if left else ""


def _points_left(bought: ByAbility[int]) -> tuple[str, Tone]:
    if any(bought[ability] not in COSTS for ability in ABILITIES):
        return "Typed from paper", Tone.PLAIN
    left = points_left(bought)
    if left < 0:
        return f"{BUDGET - left} spent, of {BUDGET}", Tone.BAD
    return f"{left} of {BUDGET} points left", Tone.ACCENT if left else Tone.GOOD


def buy_fields(section: Section[S, T], bought: ByAbility[int]) -> ByAbility[int]:
    """The table in which abilities are bought. Returns them as chosen."""
    preset = next((buy for name, buy in PRESETS.items() if section.touched(name)), None)
    head = section.row(shares=(1, *[0] * (1 + len(PRESETS))))
    table = section.group("table", shares=(0, 3, 2), framed=True)
    table.note("")
    table.note("")
    costs = table.tiles(len(COSTS))
    for cost in COSTS.values():
        costs.note(f"costs {cost}", "muted")
    for ability in ABILITIES:
        name, usual = ability.title(), (preset or bought)[ability]
        table.note(name, "strong", wrap=False)
        table.note(
            f"{ABILITY_BLURBS[ability]}. Room for {PAIRED[ability].title()} damage.", "muted"
        )
        # A score typed from paper may be one that cannot be bought. It stays on offer.
        scores = {score: str(score) for score in sorted({*COSTS, bought[ability]})}
        details = {score: f"{name} {score}, costs {cost}" for score, cost in COSTS.items()}
        score = table.choice(
            name, scores, usual, details=details, style="toggles", reset=bool(preset)
        )
        bought = bought.set(ability, score)
    text, tone = _points_left(bought)
    head.note(text, "large", tone)
    head.note("Presets", "muted", wrap=False)
    for name, buy in PRESETS.items():
        head.checkbox(name, bought == buy, toggle=True, reset=True)
    return bought


def abilities_form(form: SheetForm, character: Character) -> None:
    intro = "Race, class and affinities are under Training."
    form.describe("Abilities and Fate", intro, topic="creation", size=(800, 0))
    fate = form.number("Fate, as rolled", character.fate)
    form.submit("Save", commands.SetAbilities(buy_fields(form, character.bought), fate))
