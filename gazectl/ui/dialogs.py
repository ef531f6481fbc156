"""The words of Qt's own dialogs, such as those that choose a file or a printer."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from gazectl.common.i18n import language


def translate_dialogs() -> None:
    """Where Qt lacks the language, they are English."""
    _translator().load(f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))


@cache
def _translator() -> QTranslator:
    translator = QTranslator()
    QCoreApplication.installTranslator(translator)
    return translator
