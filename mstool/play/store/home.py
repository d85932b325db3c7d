"""The data folder, where the history, the unfinished games and the settings live."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from mstool.core.errors import InputError
from mstool.formats.files import cause_of, write_file

_LARGEST_SETTINGS = 65_536  # bytes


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
    """Whether games may be kept in the data folder. Setting MSTOOL_HISTORY to off turns that off."""
    return os.environ.get("MSTOOL_HISTORY", "").strip().lower() not in ("off", "0", "no", "false")


def settings_file() -> Path:
    return data_folder() / "settings.json"


def read_settings() -> dict[str, Any]:
    """The contents of settings.json, or {} if it is missing. A damaged file raises `InputError`."""
    try:
        with settings_file().open("rb") as file:
            data = file.read(_LARGEST_SETTINGS + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InputError(f"the file cannot be read: {cause_of(error)}") from None
    if len(data) > _LARGEST_SETTINGS:
        raise InputError(f"the file is larger than {_LARGEST_SETTINGS:,} bytes")
    try:
        settings = json.loads(data if data.strip() else b"{}")  # it knows the encodings that editors save in
    except json.JSONDecodeError as error:
        raise InputError(f"line {error.lineno}, column {error.colno} is not JSON") from None
    except (ValueError, RecursionError):
        settings = None
    if not isinstance(settings, dict):
        raise InputError("the file does not hold a JSON object")
    return settings


def load_settings() -> dict[str, Any]:
    """The same as `read_settings`, except that a damaged file gives {}."""
    with suppress(InputError):
        return read_settings()
    return {}


def save_settings(**choices: object) -> None:
    """Add these choices to settings.json, ignoring any failure. A damaged file is left as it is."""
    with suppress(OSError, InputError):
        data_folder().mkdir(parents=True, exist_ok=True)
        write_file(str(settings_file()), f"{json.dumps(read_settings() | choices, indent=2)}\n".encode())


def latest_first(folder: Path) -> list[Path]:
    """The JSON files in a folder, the most recently changed first."""
    with suppress(OSError):
        return sorted(folder.glob("*.json"), key=changed_at, reverse=True)
    return []


def changed_at(path: Path) -> int:
    with suppress(OSError):  # another game may just have finished it
        return path.stat().st_mtime_ns
    return 0
