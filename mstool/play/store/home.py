"""The data folder, where the history, the unfinished games and the window's settings live."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from mstool.core.errors import InputError
from mstool.formats.files import write_file
from mstool.formats.values import dump_value, load_quickly

_SETTINGS = "settings.json"


def data_folder() -> Path:
    """MSTOOL_HOME, or else the platform's place for such data. It may not exist yet."""
    if named := os.environ.get("MSTOOL_HOME"):
        return Path(named)
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        base = "~/Library/Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME", "")
        base = base if base.startswith("/") else "~/.local/share"
    return Path(os.path.expanduser(base), "mstool")  # noqa: PTH111 (a Path raises if there is no home)


def is_history_on() -> bool:
    """Whether games are to be kept."""
    return os.environ.get("MSTOOL_HISTORY", "").strip().lower() not in ("off", "0", "no", "false")


def load_settings() -> dict[str, Any]:
    """The player's choices. A missing or damaged file holds none."""
    with suppress(OSError):
        settings = load_quickly((data_folder() / _SETTINGS).read_text("utf-8", "replace"))
        if isinstance(settings, dict):
            return settings
    return {}


def save_settings(**choices: object) -> None:
    """Remember these beside the others, if the folder can be written to."""
    with suppress(OSError, InputError):
        data_folder().mkdir(parents=True, exist_ok=True)
        write_file(str(data_folder() / _SETTINGS), dump_value(load_settings() | choices) + b"\n")


def latest_first(folder: Path) -> list[Path]:
    """The JSON files in a part of the data folder."""
    with suppress(OSError):
        return sorted(folder.glob("*.json"), key=changed_at, reverse=True)
    return []


def changed_at(path: Path) -> int:
    with suppress(OSError):  # another game may just have finished it
        return path.stat().st_mtime_ns
    return 0
