"""The `ur` command's own work, in this process."""

import json
import os
from typing import Any

from . import _core

Word = str | int | float | os.PathLike[str]


def _text(word: Word) -> str:
    return os.fspath(word) if isinstance(word, os.PathLike) else str(word)


def flags(**options: Word | list[Word] | None) -> list[str]:
    words = []
    for name, value in options.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            values = value if isinstance(value, list) else [value]
            words += [f"{flag}={_text(one)}" for one in values]
    return words


def as_dict(text: str) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(text)
    return result


def run(command: str, *arguments: Word, **options: Word | list[Word] | None) -> dict[str, Any]:
    """Runs any `ur` command, and returns its JSON.

    `run("evolve", method="cma", title_games=0, out="a")` is
    `ur evolve --method cma --title-games 0 --out a`. True gives a bare flag, and a list repeats
    one. Bad input raises ValueError, and any other failure RuntimeError.
    """
    return as_dict(_core.call(["ur", command, *flags(**options), "--", *map(_text, arguments)]))
