"""The GM's side of an opposed check between two characters."""

from collections.abc import Mapping, Sequence

from mm_desktop.campaign.presenter import ContestReply, ContestUpdate
from mm_desktop.engine.passing import Companion
from mm_desktop.games.faunae.rules import contest
from mm_desktop.games.faunae.rules.commands import (
    AnyCommand,
    Attempt,
    Challenged,
    Opponent,
    SettleContest,
    Side,
)

_Reply = ContestReply[AnyCommand]


def _side(figures: Mapping[str, int]) -> Side:
    return Side(figures["bonus"], figures["die"], figures.get("extra", 0))


def _opposes(reply: _Reply) -> bool:
    opponent = reply.command.opponent if isinstance(reply.command, Attempt) else None
    return bool(opponent and opponent.part == "starts")


def follow_contest(replies: Sequence[_Reply]) -> ContestUpdate[AnyCommand]:
    """Once both dice are known, the orders that tell both sides, and who has won."""
    rolled = [each for each in replies if each.figures.keys() >= {"bonus", "die"}]
    match sorted(rolled, key=_opposes):
        case [ContestReply(Challenged() as challenge, figures, who)]:
            settled = SettleContest(
                challenge.attempt, challenge.theirs, _side(figures), challenge.naturals_decide
            )
            return _settled(settled, challenge.sender, who)
        case [ContestReply(Attempt() as attempt, figures, who), other]:
            decide = bool(figures.get("naturals_decide"))
            settled = SettleContest(attempt, _side(figures), _side(other.figures), decide)
            return _settled(settled, who, other.who)
    return ContestUpdate({}, "The opposed check ends with no result.")


def _settled(
    settled: SettleContest, starter: Companion, opposer: Companion
) -> ContestUpdate[AnyCommand]:
    named = settled.attempt.opponent.name if settled.attempt.opponent else opposer.name
    settled = settled.but(attempt=settled.attempt.but(opponent=Opponent(0, named)))
    theirs = settled.but(started_by=starter.name)
    winner = starter if contest.result_of(settled).succeeded else opposer
    return ContestUpdate(
        {starter.id: settled, opposer.id: theirs}, f"Opposed check: {winner.name} wins."
    )
