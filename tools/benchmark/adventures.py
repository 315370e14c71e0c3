"""How soon the GM's screen repaints with a long adventure, and what saving that costs."""

import time
from functools import partial

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.campaign.scene_commands import EditScene, TickScene
from mm_desktop.games.machines.rules import commands
from mm_desktop.games.machines.rules.tables import TRACKS
from mm_desktop.storage.adventure import Adventure, Placed, Scene
from mm_desktop.storage.foes import Attack, Foe
from tests.driver import User
from tests.making import BRANNOCH, document, hero, sample, workspace_at
from tools.benchmark.measuring import Painted, high, idle, report, timed

ROUNDS = 40
PARAGRAPH = "Brine stands **knee deep** between the engines, and *something* keeps time. " * 6


def long_adventure(scenes, foes):
    library = tuple(
        Foe(f"f{n}", f"Ghoul {n}", notes=PARAGRAPH, attacks=(Attack("Bite", "1d6"),))
        for n in range(foes)
    )
    return Adventure(
        tuple(
            Scene(
                f"s{n}",
                f"Room {n}",
                f"{n}. {PARAGRAPH}",
                f"# Room {n}\n{PARAGRAPH}\n- {PARAGRAPH}\n- A way out",
                tuple(Placed(library[(n + step) % foes].id, 2) for step in range(6)),
            )
            for n in range(scenes)
        ),
        library,
    )


def adventures(scratch):
    with User(workspace_at(scratch / "adventure"), waits_for_disk=False) as user:
        character = sample(BRANNOCH).character.but(afflictions=hero().afflictions)
        party = [user.workspace.library.add(document(character, f"P{n}")) for n in range(4)]
        user.workspace.files.save()
        window = user.start(*(each.path for each in party), gm=True)
        window.resize(1366, 768)
        campaign, page, run = window.campaign, window.page, window.page.controller.run
        campaign.change("set-up", campaign.value.but(adventure=long_adventure(200, 500)))
        idle(500)
        painted, times, work, saves = Painted(window), {}, {}, []

        def measure(what, action):
            began, worked = time.perf_counter(), time.thread_time()
            times.setdefault(what, []).append(timed(partial(painted.after, action)))
            work.setdefault(what, []).append((time.thread_time() - worked) * 1000)
            while campaign.file.unsaved and time.perf_counter() - began < 5:
                idle(1)
            saves.append((time.perf_counter() - began) * 1000)
            idle(60)

        for n in range(ROUNDS):
            hit = {party[n % 4].value.id: commands.Hit(TRACKS[n % 7], "1d2")}
            measure("Another scene", partial(page.open_scene, f"s{n + 1}"))
            measure("A hit", partial(run, GiveOrders("the hit", hit)))
            measure("Its undo", campaign.undo)
            measure("A tick", partial(run, TickScene(f"s{n + 1}")))
            measure("A scene's edit", partial(run, EditScene(f"s{n + 1}", read_aloud=f"Dry {n}")))
            measure("The edit's undo", campaign.undo)
        size = f"{campaign.path.stat().st_size / 1000:.0f} kB"
    for what, each in times.items():
        note = f"{high(work[what]):.1f} ms of processor time"
        report(f"{what}, 200 scenes and 500 foes, 95th percentile", high(each), 16, "ms", note)
    report("That campaign on disk, 95th percentile", high(saves), 250, "ms", size)
