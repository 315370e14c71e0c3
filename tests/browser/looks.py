"""What every screen must be: accessible, made for a thumb, and no wider than the phone."""

from functools import cache
from pathlib import Path

AXE = Path(__file__).parents[2] / "tools" / "web" / "node_modules" / "axe-core" / "axe.min.js"
SMALLEST_TARGET = 44

_RUN_AXE = """async (only) => {
    const options = {preload: false, resultTypes: ["violations"], ...(only && {runOnly: only})};
    const {violations} = await axe.run(document, options);
    return violations.flatMap((rule) => rule.nodes.map(
        (node) => `${rule.id}: ${node.html.slice(0, 120)} ${node.failureSummary}`));
}"""
_SMALL_TARGETS = """(least) => {
    const controls = "button, a[href], input, select, textarea, summary, [role=tab]";
    const fits = (element) => {
        const {width, height} = element.getBoundingClientRect();
        return Math.min(width, height) > least - 0.5;
    };
    const isInASentence = (element) => getComputedStyle(element).display === "inline";
    return [...document.querySelectorAll(controls)]
        .filter((each) => each.checkVisibility({visibilityProperty: true}) && !isInASentence(each))
        .filter((each) => ![each, ...(each.labels ?? [])].some(fits))
        .map((each) => {
            const {width, height} = each.getBoundingClientRect();
            return `${width} by ${height} px: ${each.outerHTML.slice(0, 120)}`;
        });
}"""
_TOO_WIDE = """(width) => {
    const scrolls = (element) => element === document.documentElement
        || ["auto", "scroll"].includes(getComputedStyle(element).overflowX);
    const sticksOut = (element) => element.matches("button, input, select")
        && element.getBoundingClientRect().right > width + 1;
    return [...document.querySelectorAll("*")]
        .filter((each) => each.checkVisibility())
        .filter((each) => sticksOut(each)
            || (scrolls(each) && each.scrollWidth > Math.min(each.clientWidth, width) + 1))
        .map((each) => `too wide: ${each.outerHTML.slice(0, 120)}`);
}"""


@cache
def _axe_source():
    return AXE.read_text(encoding="utf-8")


def barriers(page, only=None):
    """What axe-core finds, by all its rules or `only` those listed."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_axe_source()} }}")
    return page.evaluate(_RUN_AXE, only)


def misfits(page):
    """Controls that are too small for a thumb, and whatever scrolls or sticks out sideways."""
    width = page.viewport_size["width"]
    return page.evaluate(_SMALL_TARGETS, SMALLEST_TARGET) + page.evaluate(_TOO_WIDE, width)
