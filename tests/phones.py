"""A browser in Python, and a GM's laptop for it to play at. Both speak only the wire's bytes."""

from itertools import count
from secrets import token_hex

import msgspec

from mm_desktop.campaign.commands import GiveOrders
from mm_desktop.play.campaign_library import add_files, new_campaign, open_campaign
from mm_desktop.play.open_table import OpenTable
from mm_desktop.storage.disk import new_id
from mm_desktop.table.network import greetings
from mm_desktop.views import blocks, forms
from mm_desktop.web.browsers import Browsers
from mm_desktop.web.messages import Look, Screen, Tap, Turn
from tests.json_front_end import starting_with
from tests.making import document, workspace_at

_WORDS = ("title", "text", "name", "label", "detail", "value", "help", "figure", "intro", "badge")


def everything_in(value):
    """Every struct inside a value, however deep, in reading order."""
    if isinstance(value, msgspec.Struct):
        return [value, *everything_in(msgspec.structs.astuple(value))]
    if isinstance(value, list | tuple):
        return [found for each in value for found in everything_in(each)]
    return []


def words_in(value):
    texts = (getattr(each, name, "") for each in everything_in(value) for name in _WORDS)
    return "\n".join(text for text in texts if text and isinstance(text, str))


def screens_since(phone, count):
    return [msgspec.json.decode(each, type=Screen) for each in phone.received[count:]]


def tap_at_random(phone, random):
    """Turn a page, go back, change a field or press a button, as a restless thumb would."""
    buttons = [each for each in phone.parts(forms.Button) if each[1].enabled]
    fields, luck = phone.parts(forms.Field), random.random()
    if luck < 0.25 and phone.dialog and phone.dialog.close:
        phone.back()
    elif (luck < 0.2 and not phone.dialog) or not buttons:
        phone.turn(random.choice(phone.screen.tabs).title)
    elif luck < 0.45 and fields:
        form, field = random.choice(fields)
        values = ["", "1", "3", "2d3", "-2", "<b>é</b>", 4, True, False]
        if isinstance(field, forms.ChoiceField) and field.options:
            values = [each.key for each in field.options]
        phone.tap(phone.new_tap("", form, {field.key: random.choice(values)}))
    else:
        weights = [8 if each.style == "primary" else 1 for _, each in buttons]
        ((form, button),) = random.choices(buttons, weights)
        phone.tap(phone.new_tap(button.key, form))


class _Pipe:
    def __init__(self, send):
        self.send = send


class PhoneTable:
    """A context manager. Its phones are handed to the table directly, with no socket between."""

    def __init__(self, home):
        self.home, self.phones = home, []
        self._open(new_campaign(workspace_at(home), "Ashfall"))

    def _open(self, campaign):
        self.campaign, self.workspace = campaign, campaign.workspace
        self.table = OpenTable(campaign)
        self.browsers = Browsers(self.table)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.workspace.close_network()

    def crash(self):
        """The GM's app ends with no last save, and starts again. Phones have yet to reconnect."""
        for opened in self.workspace.files:
            opened.file.close()
        for phone in self.phones:
            phone.drop()
        self.workspace.close_network()
        campaign = open_campaign(workspace_at(self.home, seed=2), self.campaign.path)
        campaign.rescan()
        self._open(campaign)

    def add(self, name="Ann", character=None, **fields):
        opened = self.workspace.library.add(document(character, name, **fields))
        add_files(self.campaign, [opened.path])
        return opened

    def phone(self, is_display=False):
        """A browser that has followed the invitation, and has no character."""
        phone = Phone(self, is_display)
        self.phones.append(phone)
        phone.connect()
        return phone

    def seat(self, name="Ann", character=None, **fields):
        """A phone that has taken a new character of the party."""
        opened, phone = self.add(name, character, **fields), self.phone()
        phone.character_id = opened.value.id
        phone.press(name)
        return phone

    def order(self, command, *phones, **options):
        orders = {each.character_id: command for each in phones}
        self.campaign.run(GiveOrders("the order", orders, **options))
        self.settle()

    def deliver(self):
        """Do all that was put off, but wait for no disk."""
        inbox = self.workspace.network.inbox
        for _ in range(500):
            if not inbox._calls:
                return
            inbox.deliver()
        raise AssertionError("The host never came to rest.")

    def settle(self):
        for _ in range(2):
            self.workspace.files.save()
            self.deliver()


class Phone:
    """Keeps what it is sent as the page does, and knows nothing of any game."""

    def __init__(self, table, is_display=False):
        self.table, self.device, self.character_id = table, "", ""
        keys = table.table.host._keys
        secret = keys.display_secret if is_display else keys.secret
        self._hello = greetings.Hello(
            greetings.VERSION, token_hex(), "Phone", secret, display=is_display
        )
        self._pipe = None
        self.visit, self._numbers, self._clock = new_id(), count(1), count(1_000, 1_000)
        self.screen, self.pages, self.page_key = Screen(0), {}, ""
        self.received, self.messages, self.waiting, self.tapped = [], [], [], []

    @property
    def opened(self):
        return self.table.campaign.party.member(self.character_id).opened

    def connect(self):
        self.drop()
        self.screen, self.pages, self._pipe = Screen(0), {}, _Pipe(self.receive)
        self.table.table.host._greeted(self._pipe, "127.0.0.1", self._hello)
        self.send(Look(self.visit, self.page_key))
        for tap in list(self.waiting):
            self.send(tap)
        self.table.settle()

    def drop(self):
        self.table.table.host._ended(self._pipe)

    def send(self, message):
        content = message if isinstance(message, bytes) else msgspec.json.encode(message)
        self.table.table.host._received(self._pipe, content)

    def receive(self, content):
        if isinstance(content, greetings.Welcome):
            self.device = content.device
        if not isinstance(content, bytes):
            return
        self.received.append(content)
        news = msgspec.json.decode(content, type=Screen)
        parts = {k: v for k, v in msgspec.structs.asdict(news).items() if v is not None}
        self.screen = self.screen.but(**parts)
        keys = [tab.key for tab in self.screen.tabs or ()]
        self.pages = {k: page for k, page in (self.pages | news.pages).items() if k in keys}
        if keys and self.page_key not in keys:
            self.page_key = keys[0]
        self.waiting = [tap for tap in self.waiting if tap.number > news.done]
        if news.message:
            self.messages.append(news.message)

    @property
    def page(self):
        return self.pages[self.page_key]

    @property
    def dialog(self):
        return self.screen.dialogs[-1] if self.screen.dialogs else None

    @property
    def in_view(self):
        screen = self.screen
        return [self.dialog or [screen.result, screen.notices, self.page], screen.header]

    def reads(self):
        return words_in(self.in_view)

    def parts(self, kind):
        """The buttons or fields in reach, each with the key of the form that it is in."""
        found = everything_in(self.in_view)
        in_forms = {
            id(part): block.key
            for block in found
            if isinstance(block, blocks.FormBlock)
            for part in everything_in(block)
        }
        return [(in_forms.get(id(each), ""), each) for each in found if isinstance(each, kind)]

    def turn(self, title):
        self.page_key = starting_with(title, self.screen.tabs, lambda tab: tab.title).key
        self.send(Turn(self.page_key))
        self.table.settle()

    def new_tap(self, press="", form="", entries=None):
        """A tap that is numbered, a second after the last, and not yet sent."""
        return Tap(next(self._numbers), form, entries or {}, press, next(self._clock))

    def tap_on(self, name):
        form, button = starting_with(name, self.parts(forms.Button), lambda each: each[1].name)
        assert button.enabled
        return self.new_tap(button.key, form)

    def tap(self, tap):
        self.waiting.append(tap)
        self.tapped.append(tap)
        self.send(tap)
        self.table.settle()

    def press(self, name):
        self.tap(self.tap_on(name))

    def fill(self, fields):
        """One at a time. A choice is made by its option's label."""
        for name, value in fields.items():
            form, field = starting_with(name, self.parts(forms.Field), lambda each: each[1].name)
            if isinstance(field, forms.ChoiceField):
                value = starting_with(value, field.options, lambda each: each.label).key
            self.tap(self.new_tap("", form, {field.key: value}))

    def back(self):
        self.tap(self.new_tap(self.dialog.close))
