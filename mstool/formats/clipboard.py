"""The system's clipboard, as the bytes of a file.

It may hold one thing in several forms. A spreadsheet offers copied cells as text and as a picture, and a
browser offers a picture beside its address. So text wins if it looks like rows, and otherwise the picture.
"""

import io
import os
import re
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
# What to ask for on Linux, the best first.
_PICTURES = ("image/png", "image/bmp", "image/webp", "image/jpeg")
_TEXTS = ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING")

_WINDOWS_TEXT = "[Console]::OutputEncoding = [Text.Encoding]::UTF8; Get-Clipboard -Raw"
_MAC_FILE = (
    "if (clipboard info for «class furl») is not {} then POSIX path of (the clipboard as «class furl»)"
)


def read_clipboard() -> bytes:
    """The clipboard's text or picture, or the content of a copied file.

    Raises `InputError` if it is empty.
    """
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

    def first_of(*kinds: str) -> bytes:
        return next((_output([*ask, kind]) for kind in kinds if kind in offered), b"")

    if _looks_like_rows(text := first_of(*_TEXTS)):
        return text
    if picture := first_of(*_PICTURES):
        return picture
    if files := [line for line in os.fsdecode(first_of(_FILES)).splitlines() if line.startswith("file:")]:
        return _copied_file(unquote(urlsplit(files[0]).path, errors="surrogateescape"))
    return text


def _from_mac_or_windows() -> bytes:
    is_mac = sys.platform == "darwin"
    # For a file that was copied in Finder, the picture on the clipboard is only its icon.
    if is_mac and (path := _output(["osascript", "-e", _MAC_FILE]).rstrip(b"\n")):
        return _copied_file(os.fsdecode(path))
    text = _output(["pbpaste"] if is_mac else ["powershell", "-NoProfile", "-Command", _WINDOWS_TEXT])
    if not _looks_like_rows(text) and find_spec("PIL") and (picture := _grabbed()):
        return picture
    if not text.strip():
        require_extra("images", "the clipboard holds no text, and looking for a picture there")
    return text


def _looks_like_rows(text: bytes) -> bool:
    """Whether the text looks like a grid, and not a caption: it has a tab, or two lines without words."""
    bare = [line for line in text.splitlines() if line.strip() and not re.search(rb"[a-z]{3}|/", line)]
    return b"\t" in text or len(bare) > 1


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
    """The standard output of a clipboard program. It is empty if the program fails, as for a missing type."""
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
