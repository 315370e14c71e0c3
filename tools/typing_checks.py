"""Mistakes that mypy must catch. If it stops catching one, it reports the comment as unused."""

from mm_desktop.games.faunae.desktop.controller import Controller as FaunaeController
from mm_desktop.games.machines.desktop.controller import Controller
from mm_desktop.games.machines.rules.commands import ChangeMoney
from mm_desktop.games.machines.views.gm_forms import State


def mistakes(controller: Controller, faunae: FaunaeController, state: State) -> None:
    character = controller.character
    print(character.mony)  # type: ignore[attr-defined]
    print(state.members[0].character.mony)  # type: ignore[attr-defined]
    print(controller.opened.value.character.scores.wuonds)  # type: ignore[attr-defined]
    print(character.scores["wuonds"])  # type: ignore[index]
    character.but(mony=3)  # type: ignore[call-arg]
    character.but(money="three")  # type: ignore[arg-type]
    faunae.run(ChangeMoney(3))  # type: ignore[arg-type]
