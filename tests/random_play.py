"""A seeded player who does anything that the rules have a command for."""

from mm_desktop.rules.flow import Roll
from mm_desktop.rules.machines import commands as do
from mm_desktop.rules.machines.character import Check, Extended, HouseRules, Words
from mm_desktop.rules.machines.features import Feature, Harm, Kind, Weapon
from mm_desktop.rules.machines.tables import (
    ABILITIES,
    AFFLICTIONS,
    LADDER,
    TRACKS,
    Affinity,
    ByAbility,
    Pool,
)
from tests.making import hero

SWORD = Feature("sword", Kind.GEAR, "Sword", weapon=Weapon(Harm(TRACKS[0], "1d6")), equipped=True)
SPARK = Feature("spark", Kind.POWER, "Spark", power_cost=1, knowledge_needed=4)


def random_character(random):
    return hero(
        random.randint(0, 8),
        bought=ByAbility(*(random.randint(3, 9) for _ in ABILITIES)),
        scores={track: random.choice((0, 0, 2, 5, 9, 13)) for track in TRACKS},
        soak={track: random.choice((0, 0, 1)) for track in TRACKS},
        afflictions={each: random.randint(0, 3) for each in AFFLICTIONS},
        features=(SWORD, SPARK),
        words=Words(strangers=("Tam",)),
        extended=(Extended("task", "The vault", Check(ABILITIES[5]), 30, 30),),
        house=HouseRules(
            *map(
                random.choice,
                (["down", "up"], ["table", "rank"], ["all", "own"], ["once", "again"]),
            )
        ),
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
        weapon="sword" if maybe() else None,
        stranger="Tam" * maybe(),
    )


def random_command(random, character):
    track, pool = random.choice(TRACKS), random.choice(list(Pool))
    some = tuple(random.sample(TRACKS, random.randint(0, 2)))
    return random.choice(
        [
            *[do.Hit(track, random.choice(("1", "3", "2d3", "1d4-2")), random.random() < 0.2)] * 4,
            *[do.MakeCheck(random_check(random))] * 3,
            do.MakeCheck(random_check(random), do.Opponent(8, 6)),
            do.StartingDamage((Harm(track, "1d3"),)),
            do.Heal(track, "1d3"),
            do.Refresh(some),
            do.SuccumbingRoll(random.choice(character.causes or TRACKS)),
            do.Restore(),
            do.EndEncounter(),
            do.FateCheck(random.random() < 0.5),
            do.RollExtended("task"),
            *[do.NextTurn()] * 2,
            do.Rest(random.random() < 0.5, some, some, (do.Study("spark", 1),) * (not some)),
            do.SetPool(pool),
            do.UsePool(pool),
            do.UsePower("spark"),
            do.Recall(),
            do.Meet(("Tam", "Isa")),
            do.ResistRisk(),
            do.RegainControl(),
            do.MoveKeepsake(not character.keepsake_away),
            do.GainExperience(5, "Lived"),
            do.Improve(random.choice(ABILITIES), 3),
            do.Reduce(track, 2),
            do.Amend("Rank", rank=random.randint(1, 6)),
            do.SetHouseRules(character.house.but(halves="up")),
            do.Override(character.but(scores=character.scores.set(track, 1))),
        ]
    )


def random_answer(random, question):
    if isinstance(question, Roll):
        return tuple(random.randint(1, sides) for sides in question.dice.sides)
    return random.choice(question.options)
