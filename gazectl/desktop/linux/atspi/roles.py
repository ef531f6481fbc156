"""AT-SPI's roles and states, and which of them make a control."""

from gazectl.text.fields import FieldKind

CHECK_BOX, CHECK_MENU_ITEM, COLUMN_HEADER, COMBO_BOX, DIALOG, ICON = 7, 8, 10, 11, 16, 26
LIST_ITEM, MENU, MENU_ITEM, PAGE_TAB, PASSWORD_TEXT, POPUP_MENU, PUSH_BUTTON = 32, 33, 35, 37, 40, 41, 43
RADIO_BUTTON, RADIO_MENU_ITEM, SPIN_BUTTON, TABLE_CELL, TABLE_COLUMN_HEADER, TERMINAL = 44, 45, 52, 56, 57, 60
TEXT, TOGGLE_BUTTON, ENTRY, LINK, TREE_ITEM, DOCUMENT_WEB, MENU_BUTTON, SWITCH = 61, 62, 79, 88, 91, 95, 129, 130
LABEL, MENU_BAR, SCROLL_BAR, SEPARATOR = 29, 34, 48, 50
CANVAS, DIRECTORY_PANE, DRAWING_AREA, FILE_CHOOSER, IMAGE, PANEL, SLIDER, TABLE = 6, 17, 18, 19, 27, 39, 51, 55
SCROLL_PANE, TOOL_BAR, UNKNOWN, PARAGRAPH, SECTION = 49, 63, 67, 73, 85

ACTIVE, EDITABLE, FOCUSED, MODAL, MULTI_LINE = (1 << bit for bit in (1, 7, 12, 16, 17))
ENABLED, FOCUSABLE, SELECTABLE, SENSITIVE, SHOWING, VISIBLE = (1 << bit for bit in (8, 11, 22, 24, 25, 30))
# GTK 4 gives only the one, and LibreOffice's documents only the other.
USABLE = SENSITIVE | ENABLED

MENU_ITEMS = {MENU_ITEM, CHECK_MENU_ITEM, RADIO_MENU_ITEM}
BUTTONS = {PUSH_BUTTON, TOGGLE_BUTTON, MENU_BUTTON, CHECK_BOX, RADIO_BUTTON, SWITCH}
FIELDS = {TEXT, ENTRY, PASSWORD_TEXT, SPIN_BUTTON}
ON_A_PAGE = {*MENU_ITEMS, *BUTTONS, *FIELDS, COMBO_BOX, LINK, PAGE_TAB, TREE_ITEM, LIST_ITEM, SLIDER, CANVAS}
IN_A_WINDOW = {*ON_A_PAGE, MENU, ICON, TABLE_CELL, COLUMN_HEADER, TABLE_COLUMN_HEADER, PARAGRAPH}
WITH_HANDLERS = {SECTION, IMAGE, LIST_ITEM, TABLE_CELL}
"""On a page, a script may make a control of these."""
GROUNDS = {CANVAS, DRAWING_AREA, PANEL, UNKNOWN}
OF_FILES, FILES = {DIRECTORY_PANE, FILE_CHOOSER}, {*GROUNDS, ICON, TABLE_CELL}
OPENERS = {*MENU_ITEMS, *BUTTONS, MENU, COMBO_BOX}
"""A menu or a list may hang under these."""
LEAVES = {*BUTTONS, LABEL, SCROLL_BAR, SEPARATOR, ICON, SLIDER}


def takes(role: int | None, states: int) -> FieldKind | None:
    if role == PASSWORD_TEXT:
        return "password"
    return "terminal" if role == TERMINAL else "text" if states & EDITABLE else None


def is_usable(role: int | None, states: int) -> bool:
    """The icons of Caja and its kin say only that they take the focus."""
    return bool(states & USABLE or (role == ICON and states & FOCUSABLE))


def is_control(role: int | None, states: int, on_a_page: bool) -> bool:
    if not is_usable(role, states) or role not in (ON_A_PAGE if on_a_page else IN_A_WINDOW):
        return False
    if role in FIELDS or role == PARAGRAPH:
        return bool(states & EDITABLE)
    if role == ICON:
        return bool(states & (SELECTABLE | FOCUSABLE))
    return bool(states & SELECTABLE) or not (role == LIST_ITEM and on_a_page)


def is_ground(role: int, states: int) -> bool:
    """Whether something without children takes input by itself, and so probably draws things that it does not name."""
    return role in GROUNDS and bool(states & USABLE and states & FOCUSABLE)
