"""The current theme and zoom, and the Qt palette and style sheet made from them."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from mm_desktop.drawing.fonts import FALLBACKS
from mm_desktop.drawing.painter import PaintStyle, ThemedPainter
from mm_desktop.games.registry import DEFAULT_GAME, game_named
from mm_desktop.views.marks import Tone
from mm_desktop.views.theme import Colours, GameTheme


class _Appearance:
    """The user's choice of theme and zoom, which applies to every window."""

    theme = "system"
    zoom = 1.0


APPEARANCE = _Appearance()


def px(size: float) -> int:
    """A size in pixels at the current zoom."""
    return round(size * APPEARANCE.zoom)


def _systems_theme() -> str:
    scheme = QGuiApplication.styleHints().colorScheme()
    # On Windows, Qt reports neither light nor dark exactly when a contrast theme is on.
    if scheme == Qt.ColorScheme.Unknown and QGuiApplication.platformName() == "windows":
        return "contrast"
    # Where the system does not say, a dim room is the safer guess.
    return "light" if scheme == Qt.ColorScheme.Light else "dark"


def colours_of(theme: GameTheme) -> Colours:
    """A game's dark, light or high-contrast colours, as the user has chosen."""
    name = _systems_theme() if APPEARANCE.theme == "system" else APPEARANCE.theme
    colours: Colours = getattr(theme, name)
    return colours


def style_for(widget: QWidget) -> PaintStyle:
    """The fonts and colours of the game whose window a widget is in."""
    window = widget.window()
    while parent := window.parentWidget():
        window = parent.window()
    theme = getattr(window, "theme", None) or game_named(DEFAULT_GAME).theme
    return PaintStyle(theme, colours_of(theme))


def themed_painter(widget: QWidget, qt_painter: QPainter) -> ThemedPainter:
    """Wrap a painter in the widget's theme, and scale it to the zoom."""
    style = style_for(widget)
    qt_painter.scale(APPEARANCE.zoom, APPEARANCE.zoom)
    return ThemedPainter(qt_painter, style.theme, style.colours)


def clear_style_caches(widget: QWidget) -> None:
    """Make Qt forget the style sheet rules that it has cached. It works them out again as needed.

    It never forgets those of a deleted widget's inner parts, such as a combo box's pop-up, so
    each form that was opened would otherwise leave some memory behind.
    """
    if isinstance(app := QApplication.instance(), QApplication):
        widget.style().unpolish(app)


def palette(colours: Colours) -> QPalette:
    """The palette for the few widgets that Qt draws by itself, such as its file dialog."""
    made, role = QPalette(QColor(colours.raised), QColor(colours.ground)), QPalette.ColorRole
    for name, roles in {
        "text": (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        "sunken": (role.Base,),
        "panel": (role.AlternateBase, role.ToolTipBase),
        "accent": (role.Highlight, role.Link),
        "on_accent": (role.HighlightedText,),
        "muted": (role.PlaceholderText,),
    }.items():
        for each in roles:
            made.setColor(each, QColor(colours[name]))
    return made


@cache
def style_sheet(theme: GameTheme, c: Colours, zoom: float) -> str:
    """The Qt style sheet for a game's theme, in colours `c`."""

    def n(size: float) -> str:
        return f"{round(size * zoom)}px"

    def families(first: str) -> str:
        return ", ".join(f'"{family}"' for family in (first, *FALLBACKS))

    radius, heading = n(min(theme.radius, 12)), families(theme.heading_font)
    tones = "".join(
        f'Label[tone="{tone}"] {{ color: {c[tone]}; }}'
        f'Panel[tone="{tone}"] {{ border-color: {c[tone]}; }}'
        f'QPushButton[tone="{tone}"] {{ color: {c[tone]}; }}'
        for tone in Tone
    )
    return f"""
    * {{ color: {c.text}; }}
    QMainWindow, QDialog, QMenuBar {{ background: {c.ground}; }}
    ScrollArea, #viewport, Grid, Grid QHeaderView {{ background: transparent;
        border: none; }}
    Grid {{ selection-background-color: transparent; }}
    Panel {{ background: {c.panel}; border-radius: {n(theme.radius + 2)};
        border: 1px solid {c.border if c.panel == c.ground else c.panel}; }}
    Panel[role="raised"] {{ background: {c.raised}; }}
    Label[role="title"] {{ font-family: {heading}; font-size: {n(25)}; font-weight: bold; }}
    Label[role="banner"] {{ font-family: {heading}; font-size: {n(40)}; font-weight: bold; }}
    Label[role="heading"] {{ font-family: {heading}; font-weight: bold; color: {c.accent}; }}
    Label[role="strong"] {{ font-size: {n(16)}; font-weight: bold; }}
    Label[role="bold"] {{ font-weight: bold; }}
    Label[role="large"] {{ font-size: {n(19)}; font-weight: bold; }}
    Label[role="figure"] {{ font-size: {n(34)}; font-weight: bold; }}
    Label[role="small"] {{ font-size: {n(13)}; }}
    Label[role="muted"] {{ font-size: {n(13)}; color: {c.muted}; }}
    Label[role="toast"] {{ background: {c.text}; color: {c.ground}; border-radius: {radius};
        padding: {n(10)} {n(16)}; }}
    ScrollArea[role="text"] {{ border-bottom: 1px solid {c.edge}; }}
    ScrollArea[role="text"]:focus {{ border-color: {c.accent}; }}
    FormattedLabel[role="aloud"] {{ font-size: {n(16)}; border: none;
        border-left: {n(3)} solid {c.accent}; padding-left: {n(5)}; }}
    FormattedLabel[role="aside"] {{ color: {c.muted}; }}
    {tones}
    QPushButton, ComboBox {{ background: {c.raised}; border: 1px solid {c.border};
        border-radius: {radius}; padding: {n(5)} {n(12)}; min-height: {n(18)}; outline: none; }}
    Panel[role="raised"] QPushButton[role="small"] {{ background: {c.panel}; }}
    QPushButton:hover, ComboBox:hover {{ border-color: {c.edge}; }}
    QPushButton:pressed {{ background: {c.sunken}; }}
    QPushButton[role="small"] {{ font-size: {n(13)}; padding: {n(3)} {n(8)}; }}
    QPushButton[role="link"] {{ background: transparent; border-color: transparent;
        color: {c.accent}; font-size: {n(13)}; padding: {n(1)} {n(4)}; }}
    QPushButton[role="link"]:hover {{ text-decoration: underline; }}
    QPushButton[role="chip"] {{ background: transparent; border-radius: {n(11)};
        font-size: {n(13)}; padding: {n(3)} {n(10)} {n(3)} {n(23)}; }}
    QPushButton[role="step"] {{ background: transparent; border-color: transparent;
        text-align: left; padding: {n(7)} {n(10)}; }}
    QPushButton[role="primary"], QPushButton:checked {{ background: {c.accent};
        color: {c.on_accent}; border-color: {c.accent}; }}
    QPushButton[role="primary"] {{ font-weight: bold; }}
    QPushButton[role="place"] {{ background: transparent; border-color: transparent;
        text-align: left; padding: {n(4)} {n(8)}; }}
    QPushButton[role="place"]:checked {{ background: {c.raised}; color: {c.accent};
        border-color: transparent; font-weight: bold; }}
    QPushButton[role="place"]:focus, QPushButton[role="place"]:hover {{ border-color: {c.accent}; }}
    QPushButton:focus, ComboBox:focus {{ border: 1px solid {c.accent}; }}
    QPushButton[role="primary"]:focus, QPushButton:checked:focus {{ border-color: {c.text};
        text-decoration: underline; }}
    QPushButton:disabled, ComboBox:disabled {{ color: {c.edge}; background: transparent;
        border: 1px dashed {c.border}; }}
    QPushButton[role="step"]:disabled {{ border-color: transparent; }}
    QPushButton::menu-indicator {{ width: 0; }}
    ComboBox {{ padding: {n(5)} {n(4)} {n(5)} {n(10)}; combobox-popup: 0; }}
    ComboBox::drop-down {{ border: none; width: {n(22)}; }}
    ComboBox QAbstractItemView {{ background: {c.raised}; border: 1px solid {c.edge}; outline: none;
        selection-background-color: {c.accent}; selection-color: {c.on_accent}; }}
    QLineEdit, QPlainTextEdit, QTextBrowser {{ background: {c.sunken};
        border: 1px solid {c.edge}; border-radius: {radius}; padding: {n(5)} {n(7)};
        selection-background-color: {c.accent}; selection-color: {c.on_accent};
        placeholder-text-color: {c.muted}; }}
    QLineEdit[role="writing"] {{ font-size: {n(17)}; font-weight: bold; }}
    QPlainTextEdit[role="writing"] {{ font-size: {n(16)}; padding: {n(8)}; }}
    QLineEdit:focus, QPlainTextEdit:focus {{ border-color: {c.accent}; }}
    QLineEdit:disabled {{ color: {c.edge}; border-color: {c.border}; }}
    NumberBox[tone="bad"] {{ border-color: {c.bad}; }}
    NumberBox {{ padding: {n(5)} 0; }}
    CheckBox {{ spacing: {n(7)}; padding: {n(2)} 0; outline: none; }}
    CheckBox:disabled {{ color: {c.edge}; }}
    CheckBox::indicator {{ width: {n(16)}; height: {n(16)}; border: 1px solid {c.edge};
        border-radius: {n(4)}; background: {c.sunken}; }}
    CheckBox::indicator:checked {{ background: {c.accent}; border-color: {c.accent}; }}
    CheckBox:focus {{ color: {c.accent}; text-decoration: underline; }}
    CheckBox::indicator:focus {{ border-color: {c.text}; }}
    QTabBar {{ outline: none; }}
    QTabBar::tab {{ color: {c.muted}; font-size: {n(15)}; padding: {n(5)} {n(4)};
        margin-right: {n(20)}; border-bottom: 2px solid transparent; }}
    QTabBar::tab:selected {{ color: {c.text}; border-color: {c.accent}; }}
    QTabBar::tab:hover, QTabBar::tab:focus {{ color: {c.accent}; }}
    QMenuBar::item {{ color: {c.muted}; background: transparent; padding: {n(4)} {n(11)}; }}
    QMenuBar::item:selected {{ color: {c.text}; background: {c.raised}; }}
    QMenu {{ background: {c.panel}; border: 1px solid {c.edge}; padding: {n(4)}; }}
    QMenu::item {{ padding: {n(4)} {n(20)} {n(4)} {n(12)}; }}
    QMenu::item:selected {{ background: {c.accent}; color: {c.on_accent}; }}
    QMenu::item:disabled {{ color: {c.edge}; }}
    QMenu::separator {{ height: 1px; background: {c.border}; margin: {n(4)} {n(8)}; }}
    QToolTip {{ background: {c.raised}; color: {c.text}; border: 1px solid {c.edge};
        padding: {n(4)}; font-size: {n(14)}; }}
    QScrollBar {{ background: transparent; width: {n(10)}; height: {n(10)}; }}
    QScrollBar::handle {{ background: {c.edge}; border-radius: {n(3)}; margin: {n(2)};
        min-height: {n(24)}; min-width: {n(6)}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page, QAbstractScrollArea::corner {{ background: none; }}
    """
