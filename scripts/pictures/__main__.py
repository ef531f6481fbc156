"""Remakes the manual's pictures, off screen: `python -m scripts.pictures`. With a folder, draws everything there."""

import itertools
import os
from pathlib import Path

import click
from PIL import Image
from PySide6.QtWidgets import QApplication

from gazectl.common.i18n import use_language
from gazectl.ui import theme
from scripts.pictures.scenes import SCENES
from scripts.pictures.stage import Stage
from scripts.pictures.widgets import WINDOWS
from scripts.pictures.wizard import PAGES, wizard_picture

IMAGES = Path(__file__).parents[2] / "docs" / "images"
IN_THE_MANUAL = ("palette", "settings", "offer", "zoom", "paused", "scanning", "carer")
IN_THE_MANUAL += ("writing-keyboard", "writing-spelling", "talk")
IN_THE_MANUAL += ("wizard-position", "wizard-question", "wizard-check")
NAMES = (*SCENES, *WINDOWS, *PAGES)
MANUAL_WIDTH_PX, GAP_PX = 960, 16


def picture_of(name, stage):
    if name in SCENES:
        return Image.fromqimage(stage.under(SCENES[name](stage))).convert("RGB")
    if name in PAGES:
        return Image.fromqimage(wizard_picture(name, stage.screen)).convert("RGB")
    window = WINDOWS[name]()
    window.show()
    QApplication.processEvents()
    picture = Image.fromqpixmap(window.grab()).convert("RGB")
    window.close()
    return picture


def save_small(picture, name, width_px=MANUAL_WIDTH_PX):
    picture = picture.resize((width_px, round(picture.height * width_px / picture.width)), Image.Resampling.LANCZOS)
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(IMAGES / f"{name}.png", optimize=True)


def remake_the_manuals():
    stage = Stage()
    pictures = {name: picture_of(name, stage) for name in IN_THE_MANUAL}
    width, height = pictures["offer"].size
    both = Image.new("RGB", (2 * width + 3 * GAP_PX, height + 2 * GAP_PX), theme.EDGE.name())
    both.paste(pictures["offer"], (GAP_PX, GAP_PX))
    both.paste(pictures["writing-keyboard"], (width + 2 * GAP_PX, GAP_PX))
    save_small(both, "demo", 2 * MANUAL_WIDTH_PX)
    pictures["paused"] = pictures["paused"].crop((0, 0, width, height // 4))
    for name, picture in pictures.items():
        save_small(picture, name)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.argument("names", nargs=-1, type=click.Choice(NAMES), metavar="[NAME]...")
@click.option("--theme", "themes", type=click.Choice(list(theme.THEMES)), default=["dark"], multiple=True)
@click.option("--text-size", default=1.0)
@click.option("--screen", type=(int, int, float), default=(1366, 768, 1.0), help="Width, height and scale.")
@click.option("--language", default="en")
@click.option("--dark-page", is_flag=True)
def main(folder, names, themes, text_size, screen, language, dark_page):
    os.environ |= {"QT_QPA_PLATFORM": "offscreen"}
    application = QApplication([])
    if folder:
        use_language(language)
        folder.mkdir(parents=True, exist_ok=True)
        stage = Stage(*screen, dark_page)
        for colours, name in itertools.product(themes, names or NAMES):
            theme.use(colours, text_size)
            picture_of(name, stage).save(folder / f"{name}-{colours}.png", compress_level=1)
    else:
        remake_the_manuals()
    application.quit()


main()
