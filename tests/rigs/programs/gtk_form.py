"""The form in GTK. It prints the name of each control that is used, and the place of each that it is asked for.

GTK 4 has no menu bar here, and tells no places, since it does not know where its window is.
"""

import importlib
import sys

importlib.import_module("gi").require_version("Gtk", f"{sys.argv[1][-1]}.0")
GLib, Gtk = (importlib.import_module(f"gi.repository.{name}") for name in ("GLib", "Gtk"))
IS_GTK3 = sys.argv[1] == "gtk3"


def say(*words):
    print(*words, flush=True)


def control(name, kind=Gtk.Button, signal="clicked"):
    widgets[name] = kind(label=name)
    widgets[name].connect(signal, lambda _: say(name))
    return widgets[name]


def column(*parts):
    box = Gtk.Box(orientation=Gtk.Orientation.VERTICAL, spacing=6)
    for part in parts:
        (box.add if IS_GTK3 else box.append)(part)
    return box


def tell_place(*_):
    name = sys.stdin.readline().strip()
    if not name:
        sys.exit()
    if name == "dialog":
        widgets[name] = Gtk.Window(modal=True, transient_for=window, child=control("yes"))
        widgets[name].move(400, 100)
        widgets[name].show_all()
    if name == "focus":
        widgets["name"].set_text("")
        widgets["name"].grab_focus()
    if name == "password":
        widgets["secret"].grab_focus()
    if name in ("text", "focus", "password"):
        return say(name, *map(ord, widgets["name"].get_text()), 0) or True
    widget = widgets[name]
    top, size, scale = widget.get_toplevel(), widget.get_allocation(), widget.get_scale_factor()
    x, y = widget.translate_coordinates(top, size.width // 2, size.height // 2)
    origin = top.get_window().get_origin()
    say(name, (origin.x + x) * scale, (origin.y + y) * scale)
    return True


def menu_bar():
    menu, bar = Gtk.Menu(), Gtk.MenuBar()
    for name in ("open", "quit"):
        menu.append(control(name, Gtk.MenuItem, "activate"))
    widgets["file"] = Gtk.MenuItem(label="File", submenu=menu)
    bar.append(widgets["file"])
    return bar


colour = Gtk.ComboBoxText()
for name in ("red", "green", "blue"):
    colour.append_text(name)
colour.set_active(0)
colour.connect("changed", lambda _: say(colour.get_active_text()))
widgets = {"colour": colour, "name": Gtk.Entry(), "secret": Gtk.Entry(visibility=False)}
widgets["secret"].set_input_purpose(Gtk.InputPurpose.PASSWORD)
rows = column(*(control(f"row{number}") for number in range(30)))
scroller = Gtk.ScrolledWindow(min_content_height=100, child=rows)
parts = [control("save"), colour, scroller, control("off"), widgets["name"], widgets["secret"]]
parts = ([menu_bar()] if IS_GTK3 else []) + parts
window = Gtk.Window(title="gtk form", child=column(*parts, control("agree", Gtk.CheckButton, "toggled")))
widgets["off"].set_sensitive(False)
(window.show_all if IS_GTK3 else window.present)()
GLib.timeout_add(20, lambda: not window.is_active() or say("shown"))
GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, tell_place)
GLib.MainLoop().run()
