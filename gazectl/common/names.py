"""When two spellings of a name, such as a profile's, are the same name."""

import unicodedata


def normal_name(name: str) -> str:
    return unicodedata.normalize("NFC", name.strip())


def name_key(name: str) -> str:
    return normal_name(name).casefold()
