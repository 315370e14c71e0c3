"""A seeded player who does anything that the rules have a command for."""

from mm_desktop.engine.flow import Roll
from mm_desktop.engine.passing import SOMEONE
from mm_desktop.engine.stakes import Stakes
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.character import (
    Check,
    Experience,
    Extended,
    HouseRules,
    OwnWords,
    Proficiency,
)
from mm_desktop.games.machines.rules.derived import holds
from mm_desktop.games.machines.rules.effects import CheckModifier, Effect, Lasts
from mm_desktop.games.machines.rules.features import Feature, Harm, Kind, Weapon
from mm_desktop.games.machines.rules.tables import (
    ABILITIES,
    AFFLICTIONS,
    LADDER,
    TRACKS,
    Ability,
    Affinity,
    ByAbility,
    ByAffliction,
    ByPool,
    ByTrack,
    Pool,
)
from tests.making import hero

SWORD = Feature("sword", Kind.GEAR, "Sword", weapon=Weapon(Harm(TRACKS[0], "1d6")), equipped=True)
SPARK = Feature("spark", Kind.POWER, "Spark", power_cost=1, knowledge_needed=4)
CURSE = Feature("curse", Kind.GEAR, "Cursed ring", abilities=ByAbility(physique=-3), equipped=True)
RISKY = (
    commands.Hit
    | commands.StartingDamage
    | commands.Refresh
    | commands.SuccumbingRoll
    | commands.MakeCheck
    | commands.FateCheck
    | commands.RollExtended
    | commands.Recall
    | commands.Meet
    | commands.ResistRisk
    | commands.NextTurn
    | commands.EndEncounter
    | commands.Rest
    | commands.PlannedRest
)
WARD = Effect(
    "ward",
    "Ward",
    abilities=ByAbility(physique=2, focus=-1),
    checks=(CheckModifier(Ability.FOCUS, edge=-1),),
    turns=2,
)


def random_effect(random):
    lasts = random.choice(list(Lasts))
    name = random.choice(("ward", "smoke", "hymn"))
    ability = random.choice((None, *ABILITIES))
    return Effect(
        name,
        name.title(),
        abilities=ByAbility().set(random.choice(ABILITIES), random.randint(-3, 3)),
        soak=ByTrack().set(random.choice(TRACKS), random.randint(-1, 2)),
        checks=(
            CheckModifier(ability, modifier=random.randint(-2, 2), edge=random.randint(-1, 1)),
        ),
        lasts=lasts,
        turns=random.randint(1, 3) if lasts is Lasts.TURNS else 0,
    )


def random_character(random):
    return hero(
        random.randint(0, 8),
        bought=ByAbility(*(random.randint(3, 9) for _ in ABILITIES)),
        scores={track: random.choice((0, 0, 2, 5, 9, 13)) for track in TRACKS},
        soak={track: random.choice((0, 0, 1)) for track in TRACKS},
        afflictions={each: random.randint(0, 3) for each in AFFLICTIONS},
        features=(SWORD, SPARK),
        words=OwnWords(strangers=("Tam",)),
        extended=(Extended("task", "The vault", Check(ABILITIES[5]), 30, 30),),
        house=HouseRules(
            *map(
                random.choice,
                (["down", "up"], ["table", "rank"], ["all", "own"], ["once", "again"]),
            )
        ),
    )


def random_hurt_character(random):
    """In the thick of play: with damage points, spent pools and any number of afflictions."""
    character, worst = random_character(random), random.randint(0, 3)
    return character.but(
        points=ByTrack(*(random.randint(0, holds(character, track)) for track in TRACKS)),
        afflictions=ByAffliction(*(random.randint(0, worst) for _ in AFFLICTIONS)),
        spent=ByPool(reaction=random.choice((0, 9)), focus=random.randint(0, 2)),
        asks_first=random.random() < 0.2,
        keepsake_away=random.random() < 0.2,
        out_of_body=random.choice((0, 0, 0, 0, 0, 0, 1, 2)),
    )


def random_check(random):
    def maybe():
        return random.random() < 0.2

    return Check(
        random.choice(ABILITIES),
        random.choice((None, Affinity.WEAPON)),
        difficulty=random.choice(LADDER),
        advantage=maybe(),
        disadvantage=maybe(),
        damage_check=maybe(),
        buy_advantage=maybe(),
        luck=random.random() < 0.1,
        attack=maybe(),
        weapon="sword" if maybe() else None,
        stranger="Tam" * maybe(),
    )


def random_command(random, character):
    track, pool = random.choice(TRACKS), random.choice(list(Pool))
    some = tuple(random.sample(TRACKS, random.randint(0, 2)))
    return random.choice(
        [
            *[commands.Hit(track, random.choice(("1", "3", "2d3", "1d4-2")), random.random() < 0.2)]
            * 4,
            *[commands.MakeCheck(random_check(random))] * 2,
            commands.MakeCheck(random_check(random), stakes=Stakes(track, "2d3", "1")),
            commands.MakeCheck(random_check(random), commands.Opponent(8, 6)),
            commands.StartingDamage((Harm(track, "1d3"),)),
            commands.Attacked(commands.Hit(track, "1d3"), random.randint(0, 6), 8),
            commands.Heal(track, "1d3"),
            commands.Refresh(some),
            commands.SuccumbingRoll(random.choice(character.causes or TRACKS)),
            commands.Restore(),
            commands.EndEncounter(),
            commands.FateCheck(random.random() < 0.5),
            commands.RollExtended("task"),
            *[commands.NextTurn()] * 2,
            commands.Rest(
                random.random() < 0.5, some, some, (commands.Study("spark", 1),) * (not some)
            ),
            commands.RefillPool(pool),
            commands.RegainPoint(pool),
            commands.CrossOffPoint(pool),
            commands.EndEffect(WARD.id),
            commands.StartEffect(WARD.but(lasts=random.choice(list(Lasts)))),
            commands.Give(SOMEONE, random.randint(0, 2), CURSE.id),
            commands.Receive(money=2, gear=CURSE),
            commands.Trade(CURSE.id, random.choice((-1, 1)), 2),
            commands.AddFeatures((CURSE,), money=random.randint(0, 2)),
            commands.RefundExperience(0, (*character.ledger, Experience(5, "Lived"))[0]),
            commands.CorrectExperience(0, Experience(5, "Lived"), 7, "Lived well"),
            commands.Carry(CURSE.id, "belt"),
            commands.ArrangeActions(("sword",)),
            commands.AskFirst(random.random() < 0.5),
            commands.Recall(ask=True),
            commands.PlannedRest(random.random() < 0.5),
            commands.UsePool(pool),
            commands.UsePower("spark"),
            commands.Recall(),
            commands.Meet(("Tam", "Isa")),
            commands.ResistRisk(),
            commands.RegainControl(),
            commands.MoveKeepsake(not character.keepsake_away),
            commands.GainExperience(5, "Lived"),
            commands.Improve(random.choice(ABILITIES), 3),
            commands.Reduce(track, 2),
            commands.SetRank(random.randint(1, 6)),
            commands.SetAbilities(ByAbility(*random.sample((7, 6, 7, 6, 5, 5, 4), 7)), 4),
            commands.ChangeAffinities((Affinity.WEAPON,), (Affinity.FAITH,)),
            commands.SaveProficiency(Proficiency("rope", "Rope", ABILITIES[0])),
            commands.RemoveProficiency("rope"),
            commands.AddFeature(CURSE),
            commands.EditFeature(CURSE.but(text="It hums.")),
            commands.RemoveFeature(CURSE.id),
            commands.Equip(CURSE.id, random.random() < 0.5),
            commands.ChangeQuantity(CURSE.id, random.choice((-1, 1))),
            commands.ChangeMoney(random.randint(-5, 5), "ale"),
            commands.AddFavourite("usual", "The usual", random_check(random)),
            commands.StartExtended(Extended("climb", "The climb", Check(ABILITIES[0]), 5, 5)),
            commands.ForgetChecks(("usual",)),
            commands.WriteOnCard(
                random.choice(AFFLICTIONS), ("Mine",), keepsake="a ring", shy_of=("Isa",)
            ),
            commands.SetHouseRules(character.house.but(halves="up")),
            commands.DescribeGear(CURSE.id, "It hums."),
            commands.Override(scores={track: 1}),
            commands.FromPaper(scores={track: 7}, experience=2, fire=True),
        ]
    )


def risky_command(random, character):
    """A random command of the kinds that can do harm."""
    drawn = (random_command(random, character) for _ in range(100))
    return next(command for command in drawn if isinstance(command, RISKY))


def random_answer(random, question):
    if isinstance(question, Roll):
        return tuple(random.randint(1, sides) for sides in question.dice.sides)
    return random.choice(question.options)
