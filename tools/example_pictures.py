"""Draws the pictures of the example adventure: `python -m tools.example_pictures`."""

import math

from PIL import Image, ImageDraw, ImageFont

from mm_desktop.play.example import EXAMPLE
from mm_desktop.storage.folders import RESOURCES

NIGHT, BRASS, DULL_BRASS, GLOW = "#14171c", "#c79a4a", "#6b5428", "#f6e7b4"
PAPER, RULING, INK, RED_INK = "#e8dcbf", "#c2b28c", "#2e2a33", "#9c2f26"


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(RESOURCES / "fonts" / "Cinzel_700Bold.ttf", size)


def _around(x: float, y: float, radius: float, degrees: float) -> tuple[float, float]:
    angle = math.radians(degrees)
    return x + radius * math.sin(angle), y - radius * math.cos(angle)


def purser() -> Image.Image:
    """A lit dial on jointed arms, in front of the wheel. Its hand has stopped at eleven."""
    image = Image.new("RGB", (1000, 1000), NIGHT)
    draw = ImageDraw.Draw(image)
    draw.circle((500, 520), 460, outline="#2a3038", width=36)
    for degrees in range(15, 360, 30):
        draw.line([(500, 520), _around(500, 520, 440, degrees)], "#222830", 18)
    for side in (-1, 1):
        joints = [(500 + side * x, y) for x, y in ((70, 650), (310, 560), (370, 790))]
        draw.line(joints, DULL_BRASS, 30)
        for joint in joints:
            draw.circle(joint, 28, BRASS)
    draw.rectangle((70, 810, 190, 870), RED_INK)
    draw.polygon([(870, 810), (915, 850), (915, 950), (825, 950), (825, 850)], PAPER)
    draw.polygon([(410, 560), (590, 560), (560, 1000), (440, 1000)], DULL_BRASS)
    draw.rounded_rectangle((455, 720, 545, 745), 8, NIGHT, BRASS, 5)
    draw.circle((500, 350), 250, GLOW, BRASS, 28)
    for number in range(1, 13):
        colour = RED_INK if number == 12 else INK
        draw.text(_around(500, 350, 178, number * 30), str(number), colour, _font(54), "mm")
    draw.line([(500, 350), _around(500, 350, 135, 330)], INK, 14)
    draw.circle((500, 350), 22, INK)
    return image


def page() -> Image.Image:
    """The ledger's tally of the old crossing. The twelfth stroke is half as tall as the others."""
    image = Image.new("RGB", (1600, 1100), PAPER)
    draw = ImageDraw.Draw(image)
    draw.text((800, 110), "Fen Ferry Company", INK, _font(84), "mm")
    draw.text((800, 200), "Last crossing of the day", INK, _font(46), "mm")
    for y in range(280, 1000, 170):
        draw.line([(90, y), (1510, y)], RULING, 4)
    draw.line([(560, 280), (560, 790)], RED_INK, 3)
    for y, title, count in ((365, "Boarded", 12), (535, "Paid", 11), (705, "Landed", 11)):
        draw.text((110, y), title, INK, _font(72), "lm")
        for stroke in range(count):
            x, top = 630 + stroke * 72, y if stroke == 11 else y - 50
            draw.line([(x + stroke % 3 * 3, top), (x - 4, y + 50)], INK, 10)
    draw.text((800, 875), "One short. Carried forward.", RED_INK, _font(76), "mm")
    return image


if __name__ == "__main__":
    for piece_id, picture in (("purser", purser()), ("page", page())):
        # Drawing large and halving smooths the edges, and few colours keep the file small.
        picture.reduce(2).quantize(48).save(EXAMPLE / f"{piece_id}.png", optimize=True)
