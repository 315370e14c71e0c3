"""The steps that make a character."""

from functools import partial

from mm_desktop.engine.dice import parse
from mm_desktop.engine.values import replaced, without
from mm_desktop.games.machines.rules import creation, derived
from mm_desktop.games.machines.rules.character import Character
from mm_desktop.games.machines.rules.commands import AnyCommand
from mm_desktop.games.machines.rules.creation import FATE_DICE, STARTING_DAMAGE_DICE, Choices
from mm_desktop.games.machines.rules.features import Feature, Kind
from mm_desktop.games.machines.rules.override import overridden
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    PRIMARY,
    TRACKS,
    ByAbility,
    Pool,
    crossed,
)
from mm_desktop.games.machines.views import features, pack_picker, rows, wizard_features
from mm_desktop.games.machines.views.buy_form import PRESETS, buy_fields, buy_problem
from mm_desktop.games.machines.views.feature_forms import (
    blank,
    checked_feature_fields,
)
from mm_desktop.games.machines.views.growth_forms import affinity_fields
from mm_desktop.games.machines.views.names import TRACK_BLURBS
from mm_desktop.games.machines.views.override_form import sheet_fields
from mm_desktop.views.dice import working
from mm_desktop.views.english import counted, listed, one_line
from mm_desktop.views.form_builder import FormBuilder, S, Section, T
from mm_desktop.views.gear import totals
from mm_desktop.views.marks import Tone
from mm_desktop.views.profile import written
from mm_desktop.views.wizard import (
    KEEP,
    DraftState,
    NewCharacter,
    RollOnce,
    StepForm,
    Wizard,
    WizardStep,
)
from mm_desktop.views.wizard_steps import STORY_STEP

_ROLL_FATE = f"Roll {FATE_DICE} for Fate"
_ROLL_DAMAGE = f"Roll {STARTING_DAMAGE_DICE} for damage"


def _abilities_step(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    form.submit(KEEP, draft.choices.but(bought=buy_fields(form, draft.choices.bought)))
    form.focus(next(iter(PRESETS)))


def _origin(choices: Choices, kind: Kind) -> Feature:
    """The race or the class, which is blank until it is chosen."""
    return next((each for each in choices.features if each.kind is kind), None) or blank(kind)


def _with_origin(choices: Choices, kind: Kind, feature: Feature) -> Choices:
    held, feature = _origin(choices, kind), feature.but(kind=kind)
    # Emptying the name to retype it must not lose the bonuses.
    if feature.name or features.effects(feature):
        return choices.but(features=replaced(choices.features, feature.but(id=held.id)))
    return choices.but(features=without(choices.features, held.id))


def _origin_from_a_pack(kind: Kind, form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    form.describe(f"Choose a {kind}", size=pack_picker.PICKER_SIZE)
    offered = pack_picker.of_kinds(draft.pack_entries, {kind})
    shown = pack_picker.picker_fields(form, offered, draft.choices.features, several=False)
    choices = _with_origin(draft.choices, kind, shown[0]) if shown else None
    _ability_tiles(form.group("stack", key="abilities"), creation.preview(choices or draft.choices))
    form.focus(pack_picker.ENTRIES if shown else pack_picker.SEARCH)
    form.submit("Take", choices)


def _bonuses_form(kind: Kind, form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    feature = checked_feature_fields(form, _origin(draft.choices, kind))
    form.submit("Save", _with_origin(draft.choices, kind, feature))


def _origins_step(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    choices = draft.choices
    for kind in (Kind.RACE, Kind.CLASS):
        held = _origin(choices, kind)
        panel = form.group("fields", name=kind.title(), framed=True)
        row = panel.row()
        name = row.text(kind.title(), held.name, placeholder=f"Type your {kind}, or leave it empty")
        row.button(f"Bonuses of the {kind}…", form=partial(_bonuses_form, kind))
        row.button(
            "From a pack…", form=partial(_origin_from_a_pack, kind), key=f"{kind} from a pack"
        )
        cleared = _with_origin(draft.choices, kind, blank(kind))
        row.button(f"No {kind}", cleared, style="link", enabled=cleared != draft.choices)
        about = "\n".join(filter(None, (features.effects(held), held.known_text[:400])))
        panel.note(about or "No bonuses.", "small", Tone.PLAIN if about else Tone.QUIET)
        choices = _with_origin(choices, kind, held.but(name=name))
    _ability_tiles(form, creation.preview(choices))
    form.submit(KEEP, choices)
    form.focus(Kind.RACE.title())


def _origins_problem(draft: DraftState[Choices]) -> str:
    nameless = (each for each in draft.choices.features if not each.name)
    return next((f"Name the {each.kind}." for each in nameless), "")


def _ability_tiles(section: Section[S, T], character: Character) -> None:
    tiles = section.tiles(len(ABILITIES))
    for ability in ABILITIES:
        tile, why = tiles.group("stack", framed=True), rows.explain_ability(character, ability)
        score = str(derived.current(character, ability))
        tile.note(score, "figure", Tone.ACCENT, wrap=False, help=why, topic="abilities")
        tile.note(ability.title(), "small", wrap=False)


def _affinities_step(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    choices = draft.choices
    held = derived.affinities(creation.preview(choices))
    chosen = affinity_fields(form.group("stack", framed=True), choices.affinities, held)
    form.submit(KEEP, choices.but(affinities=chosen))


def _fate_result(draft: DraftState[Choices]) -> str:
    choices = draft.choices
    if not choices.fate_faces:
        return "Half of it is the points that buy rerolls."
    character = draft.with_inheritance(creation.preview(choices))
    points = counted(derived.pool_size(character, Pool.FATE), "point")
    rolled = working(parse(FATE_DICE), choices.fate_faces)
    return f"You rolled {rolled}. Fate {derived.fate(character)} gives {points} for rerolls."


def _damage_result(choices: Choices) -> str:
    track = choices.track
    if not track:
        return ""
    if not choices.damage_faces:
        return f"{TRACK_BLURBS[track]}."
    score = sum(choices.damage_faces)
    effects = listed(rows.effect_of(track, effect) for effect in crossed(0, score).values())
    text = f"{track.title()} starts at {score}: {effects or 'no threshold yet'}."
    extra = [features.harm(harm) for each in choices.features for harm in each.starting_damage]
    return f"{text} Your other choices add {listed(extra)}." if extra else text


def _dice_step(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    chosen = next((each for each in TRACKS if form.touched(each.title())), draft.choices.track)
    fate = form.group("fields", name="Fate", framed=True).row()
    damage = form.group("fields", name="Starting damage", framed=True)
    damage.note("Nobody starts whole. Choose what has marked you already.", "muted")
    tracks, choices = damage.row(shares=[1] * len(TRACKS)), draft.choices
    for each in TRACKS:
        about = f"{TRACK_BLURBS[each]}. It wears down {PRIMARY[each].title()}."
        reset = form.pressed != frozenset()
        if tracks.checkbox(each.title(), each is chosen, toggle=True, help=about, reset=reset):
            choices = choices.but(track=each)
    roll = RollOnce("Fate", FATE_DICE, lambda faces: choices.but(fate_faces=faces))
    fate.button(_ROLL_FATE, roll, style="primary", enabled=not choices.fate_faces)
    fate.note(_fate_result(draft))
    roll = RollOnce(
        "Starting damage", STARTING_DAMAGE_DICE, lambda faces: choices.but(damage_faces=faces)
    )
    ready = bool(choices.track and not choices.damage_faces)
    result = damage.row()
    result.button(_ROLL_DAMAGE, roll, style="primary", enabled=ready)
    result.note(_damage_result(choices))
    form.submit(KEEP, choices)
    if not choices.fate_faces:
        form.focus(_ROLL_FATE)
    else:
        form.focus(_ROLL_DAMAGE if ready else (choices.track or TRACKS[0]).title())


def _dice_problem(draft: DraftState[Choices]) -> str:
    choices = draft.choices
    if not choices.fate_faces:
        return "Roll for Fate."
    if not choices.track:
        return "Choose a track."
    return "" if choices.damage_faces else "Roll the starting damage."


def _summary_step(form: StepForm[Choices], draft: DraftState[Choices]) -> None:
    choices, character = draft.choices, draft.with_inheritance(creation.preview(draft.choices))
    form.note(draft.name, "large")
    _ability_tiles(form, character)
    facts = form.group("fields", framed=True)
    origins = (each for each in choices.features if each.kind in (Kind.RACE, Kind.CLASS))
    for each in sorted(origins, key=lambda each: each.kind is Kind.CLASS):
        about = " · ".join(filter(None, (each.name, features.effects(each))))
        facts.note(about, label=each.kind.title())
    affinities = listed(each.title() for each in derived.affinities(character))
    facts.note(affinities or "None", label="Affinities")
    facts.note(str(derived.fate(character)), label="Fate")
    facts.note(_damage_result(choices), label="Damage")
    powers = (each for each in choices.features if each.kind in wizard_features.POWER_KINDS)
    extras = {
        "Rank": str(character.rank) if character.rank > 1 else "",
        "Powers": listed(each.name for each in powers),
        "Gear": listed(map(features.title, character.gear)),
        **dict(totals(character.gear, character.money)),
        **written(draft.profile),
    }
    for label, text in extras.items():
        if text:
            facts.note(one_line(text, 200), label=label)


def _create(draft: DraftState[Choices]) -> NewCharacter[Character, AnyCommand]:
    inherited_money = wizard_features.inherited(draft).money
    return NewCharacter(draft.name, *creation.create(draft.choices, inherited_money))


def _paper_form(
    form: FormBuilder[DraftState[Choices], NewCharacter[Character, AnyCommand]],
    draft: DraftState[Choices],
) -> None:
    """The form for typing in a character who has been played on paper."""
    intro = (
        "Type it in as it stands: no threshold fires. Base is the ability before damage lowered "
        "it, and Now shows what that comes to. Add affinities and gear afterwards, on the sheet."
    )
    form.describe("A character from paper", intro, size=(780, 570))
    name = form.text("Name", draft.name)
    plain = Character(ByAbility(*[min(creation.COSTS) + 1] * len(ABILITIES)), fate=4)
    form.submit("Create", NewCharacter(name, overridden(plain, sheet_fields(form, plain))))


WIZARD: Wizard[Character, AnyCommand, Choices] = Wizard(
    steps=(
        WizardStep(
            "Abilities",
            f"Spend exactly {creation.BUDGET} points. A check succeeds on a d20 at or under "
            "the ability.",
            _abilities_step,
            lambda draft: buy_problem(draft.choices.bought),
            "creation",
        ),
        WizardStep(
            "Race and class",
            "The rules list none, so ask your GM. Their bonuses come after the buy, "
            "and may pass 7.",
            _origins_step,
            _origins_problem,
            "creation",
        ),
        WizardStep(
            "Affinities",
            "Each adds +2 to the checks that it suits. The rules give no number to start with: "
            "ask your GM.",
            _affinities_step,
            topic="affinities",
        ),
        WizardStep(
            "Fate and damage",
            "Each is rolled once. Going back does not roll again.",
            _dice_step,
            _dice_problem,
            "creation",
            rolls_dice=True,
        ),
        WizardStep(
            "Powers",
            "Any traits, talents, feats and powers that your GM lets you start with.",
            wizard_features.powers_step,
            optional=True,
        ),
        WizardStep(
            "Gear",
            "What do you set out with? The rules give no starting money or gear: ask your GM.",
            wizard_features.gear_step,
            wizard_features.gear_problem,
            optional=True,
        ),
        STORY_STEP,
        WizardStep(
            "Summary",
            "When you finish, the starting damage lands, and may bring an affliction.",
            _summary_step,
        ),
    ),
    create=_create,
    paper_form=_paper_form,
)
