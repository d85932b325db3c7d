"""The system's clipboard, as the bytes of a file: a picture if it holds one, and otherwise its text."""

import io
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote, urlsplit

from mstool.core.errors import InputError
from mstool.core.optional import require_extra
from mstool.core.printable import one_line
from mstool.formats.files import cause_of
from mstool.formats.limits import MAX_PICTURE, too_large

_SECONDS = 10
_FILES = "text/uri-list"
_TYPES = (
    *("image/png", "image/bmp", "image/webp", "image/jpeg", _FILES),
    *("UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING"),
)
"""What to ask for on Linux, the best first."""

_WINDOWS_TEXT = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"


def read_clipboard() -> bytes:
    """Never empty. A file that was copied in a file manager gives its content."""
    data = _from_mac_or_windows() if sys.platform in ("darwin", "win32") else _from_linux()
    if not data.strip():
        raise InputError("the clipboard holds neither a picture nor text; copy a screenshot or a grid first")
    if len(data) > MAX_PICTURE:
        raise too_large("the clipboard", MAX_PICTURE)
    return data


def _from_linux() -> bytes:
    on_wayland, on_x = os.environ.get("WAYLAND_DISPLAY"), os.environ.get("DISPLAY")
    if on_wayland and shutil.which("wl-paste"):
        ask, listing = ["wl-paste", "--no-newline", "--type"], ["wl-paste", "--list-types"]
    elif on_x and shutil.which("xclip"):
        ask = ["xclip", "-selection", "clipboard", "-out", "-target"]
        listing = [*ask, "TARGETS"]
    elif on_wayland or on_x:
        raise InputError(f"to read the clipboard, install {'wl-clipboard' if on_wayland else 'xclip'}")
    else:
        raise InputError("there is no clipboard here, since neither DISPLAY nor WAYLAND_DISPLAY is set")
    offered = _output(listing).decode(errors="replace").split()
    for kind in (kind for kind in _TYPES if kind in offered):
        data = _output([*ask, kind])
        if kind != _FILES:
            return data
        if files := [line for line in os.fsdecode(data).splitlines() if line.startswith("file:")]:
            return _copied_file(unquote(urlsplit(files[0]).path, errors="surrogateescape"))
    return b""


def _from_mac_or_windows() -> bytes:
    if find_spec("PIL") and (picture := _grabbed()):
        return picture
    is_mac = sys.platform == "darwin"
    text = _output(["pbpaste"] if is_mac else ["powershell", "-NoProfile", "-Command", _WINDOWS_TEXT])
    if not text.strip():
        require_extra("images", "the clipboard holds no text, and looking for a picture there")
    return text


def _grabbed() -> bytes:
    from PIL import ImageGrab

    try:
        held = ImageGrab.grabclipboard()
        if not held:
            return b""
        if isinstance(held, list):
            return _copied_file(held[0])
        held.convert("RGB").save(file := io.BytesIO(), "BMP")
    except OSError as error:
        raise InputError(f"cannot read the clipboard: {cause_of(error)}") from None
    return file.getvalue()


def _copied_file(name: str) -> bytes:
    try:
        with Path(name).open("rb") as file:
            return file.read(MAX_PICTURE + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read the copied file {one_line(name, 200)}: {cause_of(error)}") from None


def _output(command: list[str]) -> bytes:
    """Empty if the program fails, which is how each says that the clipboard has nothing of the kind."""
    settings = os.environ | {"LC_CTYPE": "UTF-8"} if sys.platform == "darwin" else None
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS, env=settings
        )
    except subprocess.TimeoutExpired:
        raise InputError(f"the clipboard did not answer within {_SECONDS} seconds") from None
    except OSError as error:
        raise InputError(f"cannot run {command[0]} to read the clipboard: {cause_of(error)}") from None
    if b"open display" in done.stderr or b"connect to" in done.stderr:
        raise InputError(f"cannot read the clipboard: {command[0]} cannot reach the display")
    return b"" if done.returncode else done.stdout
