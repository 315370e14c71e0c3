"""One seeded evening, and what must hold at its end."""

import random
import tempfile
from collections import Counter
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from unittest import mock

from mm_desktop.games.faunae.rules import commands as faunae
from mm_desktop.games.faunae.rules.character import Character as Animal
from mm_desktop.games.faunae.rules.tables import Characteristic
from mm_desktop.games.machines.rules import commands as machines
from mm_desktop.games.machines.rules.character import Check
from mm_desktop.games.machines.rules.tables import TRACKS, Ability
from mm_desktop.play.stand_ins import hand_back
from mm_desktop.storage import document
from mm_desktop.table import role_views
from mm_desktop.table.whispers import Conversation
from tests import making
from tests.random_play import random_answer
from tools.simulation.goods import Goods
from tools.simulation.laptops import Gm, Player, SyncTool

STEPS = 150
MOST_ROUNDS_TO_SETTLE = 100


class Evening:
    """One or two GMs, and players who reach them by the network, a folder or both."""

    def __init__(self, root, seed):
        self.root, self.chance = root, random.Random(seed)
        self.game = ("machines", "faunae")[seed % 2]
        self.started, self.active, self.whispered = [], None, {}
        self.goods = Goods(self.game, self.chance)
        self.counts, self.never_given, self.shown = Counter(), set(), {}

    def play(self):
        with ExitStack() as stack:
            for name, stand_in in self._stand_ins().items():
                stack.enter_context(mock.patch(name, stand_in))
            self._gather()
            for _ in range(STEPS):
                self._step()
                self._check_that_no_board_goes_back()
            self._settle()
            self._check()
        return self.counts

    def _stand_ins(self):
        evening = self

        class Thread:
            def __init__(self, target, daemon):
                self.start = lambda: evening.started.append(target)

        class Clock:
            @staticmethod
            def now():
                return datetime.now() + evening.active.clock_error

        return {
            "mm_desktop.storage.worker.Thread": Thread,
            "mm_desktop.storage.stored.datetime": Clock,
            "os.urandom": random.Random(self.chance.random()).randbytes,
            "os.fsync": lambda descriptor: None,
        }

    def new_character(self, name):
        character = Animal() if self.game == "faunae" else making.hero()
        return making.document(self.goods.deal(character, name), name, self.game)

    def random_command(self):
        """One that always leaves a chronicle entry. Some ask a question."""
        if self.game == "faunae":
            check = faunae.Attempt((Characteristic.AGILITY,))
            return self.chance.choice((check, faunae.ChangeCharacteristic(Characteristic.SPEED, 1)))
        hit = machines.Hit(self.chance.choice(TRACKS), "1d3")
        check = machines.MakeCheck(Check(Ability.FOCUS))
        return self.chance.choice((hit, check, machines.GainExperience(1)))

    def _gather(self):
        self.gms = [Gm(self, f"gm{at}") for at in range(self.chance.choice((1, 1, 2)))]
        self.players, self.sync_tools = [Player(self, f"player{at}") for at in range(2)], []
        for gm in self.gms:
            for player in self.players:
                self.active, ways = player, self.chance.choice(("network", "folder", "both"))
                if ways != "network":
                    (folder := self.root / f"{gm.name}-table-of-{player.name}").mkdir()
                    player.workspace.sharing.share(player.opened, folder)
                    self.sync_tools.append(SyncTool(self.chance, gm.folder, folder))
                if ways != "folder":
                    gm.network.join(player.name, player.opened)
        self._round()
        self._round()

    def _step(self):
        chance = self.chance
        gm, player = chance.choice(self.gms), chance.choice(self.players)
        laptop = chance.choice((gm, player))
        line = gm.network.lines.get(player.name)
        weights = {"work": 30, "tick": 12, "pass": 22, "sync": 8, "orders": 8, "play": 8}
        weights |= {"settle": 2, "undo": 1.5, "hand over": 1.5, "drop": 3, "crash": 2}
        weights |= {"give": 7, "whisper": 3}
        (what,) = chance.choices(list(weights), list(weights.values()))
        self.active = gm if what in ("orders", "settle", "undo", "hand over") else laptop
        if what == "work":
            for _ in range(4):
                laptop.work()
        elif what == "tick":
            laptop.tick()
        elif what == "pass" and line:
            self._pass_messages(line, gm, player)
        elif what == "sync" and self.sync_tools:
            chance.choice(self.sync_tools).step()
        elif what == "orders" and gm.campaign.party.members:
            gm.give_orders()
        elif what == "settle":
            gm.settle_requests()
        elif what == "undo":
            gm.undo()
        elif what == "hand over" and gm.campaign.party.members:
            gm.hand_over()
        elif what == "whisper" and line:
            self._whisper(laptop, gm, player)
        elif what == "give":
            self.counts["gifts"] += self.goods.give(chance.choice(self._characters_on(laptop)))
        elif what == "play":
            self._play(chance.choice(self._characters_on(laptop)))
        elif what == "drop" and line and line.is_open:
            self.active = gm
            line.drop()
            self.counts["dropped connections"] += 1
        elif what == "crash":
            laptop.crash()
            self.shown = {key: each for key, each in self.shown.items() if key[0] is not laptop}
            self.counts["crashes"] += 1

    def _whisper(self, speaker, gm, player):
        side = self._conversations(gm, player)[speaker is player]
        side.say(text := f"{speaker.name} {self.counts['whispers']:04}")
        self.counts["whispers"] += 1
        if self.chance.random() < 0.5:
            speaker.finish_work()
            self.whispered.setdefault((gm, player), set()).add(text)

    def _conversations(self, gm, player):
        return (
            Conversation(gm.campaign, player.opened.value.id),
            Conversation(player.opened, gm.campaign.value.id),
        )

    def _check_whispers(self, gm, player):
        """One that a crash has taken before it was saved is on neither side."""
        ours, theirs = ([e.text for e in side.whispers] for side in self._conversations(gm, player))
        assert sorted(ours) == sorted(theirs) == sorted(set(ours)), "the whispers differ"
        assert self.whispered.get((gm, player), set()) <= set(ours), "a whisper is lost"
        said = [text for text in ours if text.startswith(player.name)]
        assert said == sorted(said), "whispers are swapped"

    def _characters_on(self, laptop):
        if laptop in self.players:
            return [laptop.opened]
        return [member.opened for member in laptop.campaign.party.members if member.opened]

    def _play(self, opened):
        if opened.request and self.chance.random() < 0.5:
            question, command = opened.question_id, opened.waiting.command
            opened.take_up(question, command)
            opened.take_up(question, command)
        elif opened.question:
            question, answer = opened.question_id, random_answer(self.chance, opened.question)
            opened.answer(question, answer)
            opened.answer(question, answer)
        else:
            opened.run(self._with_company(self.random_command(), opened.post.companions))

    def _with_company(self, command, companions):
        """Some of a player's checks are opposed or followed by a companion."""
        if not companions or self.chance.random() < 0.5:
            return command
        other = self.chance.choice(companions)
        if isinstance(command, faunae.Attempt):
            command = command.but(opponent=faunae.Opponent(0, other.name, "opposes", other))
        elif isinstance(command, machines.MakeCheck):
            ways = machines.Asking(rival=other), machines.Asking(followers=(other,))
            command = command.but(asking=self.chance.choice(ways))
        else:
            return command
        self.counts["checks with company"] += 1
        return command

    def _pass_messages(self, line, gm, player):
        if not line.is_open:
            self.active = gm
            line.connect()
        for _ in range(self.chance.randint(1, 6)):
            self.active, queue, pass_on = self.chance.choice(
                ((gm, line.up, line.pass_up), (player, line.down, line.pass_down))
            )
            if queue:
                if self.chance.random() < 0.1:
                    queue.appendleft(queue[0])
                pass_on()

    def _check_that_no_board_goes_back(self):
        for gm in self.gms:
            for member in gm.campaign.party.members:
                if sheet := member.saved_sheet:
                    assert sheet.descends_from(self.shown.get((gm, member.id), sheet))
                    self.shown[gm, member.id] = sheet

    def _round(self):
        """Everything gets through, once."""
        for laptop in (*self.players, *self.gms):
            for tool in self.sync_tools:
                tool.catch_up()
            self.active = laptop
            laptop.tick()
            laptop.finish_work()
        for gm in self.gms:
            self.active = gm
            for line in gm.network.lines.values():
                if not line.is_open:
                    line.connect()
                line.flush()

    def _settle(self):
        quiet = 0
        for _ in range(MOST_ROUNDS_TO_SETTLE):
            self._round()
            busy = any(gm.campaign.value.outbox for gm in self.gms)
            for laptop in (*self.gms, *self.players):
                self.active = laptop
                for opened in self._characters_on(laptop):
                    busy = busy or bool(opened.question) or opened.file.unsaved
                    busy = busy or bool(opened.value.outgoing)
                    if opened.question:
                        opened.answer(opened.question_id, opened.question.declined)
                    if opened.value.played is not None:
                        busy = True
                        hand_back(laptop.campaign, opened.value.id)
            quiet = 0 if busy else quiet + 1
            if quiet == 2:
                return
        raise AssertionError("the table never settles")

    def _check(self):
        owned = [
            each for laptop in (*self.gms, *self.players) for each in self._characters_on(laptop)
        ]
        files = {each.value.id: document.decode(each.path.read_bytes()) for each in owned}
        self.counts["gifts that came back"] += self.goods.check(files.values())
        for gm in self.gms:
            self.active, members = gm, gm.campaign.party.members
            assert len(members) == len(self.players) + 1, "someone is missing from the board"
            for member in members:
                seen, real = (
                    role_views.for_the_gm(each) for each in (member.document, files[member.id])
                )
                assert seen == real, f"the board disagrees with {member.name}"
                self._check_orders(gm, files[member.id])
            for player in self.players:
                self._check_whispers(gm, player)
            rolls = tuple(role_views.public_rolls(gm.campaign.value, 6))
            seen = {line.session.rolls.lines for line in gm.network.lines.values()}
            assert seen <= {rolls}, (seen, rolls)
            problems = {line.session.problem for line in gm.network.lines.values()}
            assert problems <= {""}, problems

    def _check_orders(self, gm, sheet):
        entries = [entry.id for entry in sheet.chronicle]
        assert len(entries) == len(set(entries)), "something happened twice"
        assert self.never_given.isdisjoint(entries), "a forgotten order was applied"
        given = [order for to, order, _, _ in gm.given if to == sheet.id and order not in gm.undone]
        assert [each for each in entries if each in given] == given, "orders are lost or swapped"
        self.counts["orders"] += len(given)
        # A chronicle could be right and the sheet wrong, so count one kind of command in both.
        if self.game == "machines":
            gains = sum(entry.title.startswith("Experience") for entry in sheet.chronicle)
            assert sheet.character.experience == gains
        else:
            gains = sum(entry.title.startswith("Speed") for entry in sheet.chronicle)
            assert sheet.character.characteristics.speed == 1 + gains


def run(seeds):
    """Play these evenings, and count what happened in them. One that ends wrongly raises."""
    counts = Counter()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                counts += Evening(Path(scratch).resolve(), seed).play()
            except Exception as error:
                error.add_note(f"In the evening with seed {seed}.")
                raise
        counts["evenings"] += 1
    return counts
