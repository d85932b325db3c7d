"""Writing to files and to standard output, so that no failure damages what was there."""

import errno
import os
import re
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, Self

from mstool.core.errors import InputError
from mstool.core.printable import one_line

STANDARD_OUTPUT = (None, "-", "/dev/stdout")

# These names stand for a descriptor that the shell opened, so they are never replaced, even if a file is
# behind them.
_DESCRIPTOR = r"/dev/stderr|/dev/fd/\d+|/proc/\w+/fd/\d+"
_LONGEST_STEM = 240  # bytes; leaves room for the suffix in the 255 that file systems allow

WriteGuard = Callable[[], AbstractContextManager[object]]


class Sink:
    """An output that writes and flushes each document at once. Use it in a `with` block."""

    def __init__(self, stream: IO[bytes], name: str, guard: WriteGuard = nullcontext) -> None:
        self._stream = stream
        self._name = name
        self.is_terminal = is_terminal(stream)
        # What goes into a pipe may come out on the terminal. Files and /dev/null are the seekable streams.
        self._guard = guard if self.is_terminal or not stream.seekable() else nullcontext
        self.whole = True
        """Set this to False if the command failed in part, though it raised nothing."""

    def write(self, data: bytes) -> None:
        with self._guard():
            try:
                rest = memoryview(data)
                while rest:  # an unbuffered stream may take only a part
                    rest = rest[self._stream.write(rest) :]
                self._stream.flush()
            except (OSError, ValueError) as error:
                if isinstance(error, OSError) and is_closed_pipe(error):
                    raise BrokenPipeError(errno.EPIPE, error.strerror) from None
                raise _cannot_write(self._name, error) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if self._stream is not getattr(sys.stdout, "buffer", None):
            self._stream.close()


class _Replacement(Sink):
    """A sink that replaces a file atomically: it writes to NAME.partial, and renames that on success.

    After an interrupt or an error, the documents so far get the name only if no file has it. An older file
    stays as it is, with the partial file beside it.
    """

    def __init__(self, name: str, note: Callable[[str], None]) -> None:
        self._note = note
        self._target = Path(name).resolve()  # a symbolic link stays, and its file is replaced
        self._size = 0
        self._broken = False
        older = self._target.stat() if self._target.exists() else None
        if older and not os.access(self._target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        self._partial, stream = _create_beside(self._target)
        if older:
            _inherit(self._partial, older)
        super().__init__(stream, name)

    def write(self, data: bytes) -> None:
        try:
            super().write(data)
        except InputError:
            self._broken = True
            raise
        self._size += len(data)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        succeeded = kind is None and self.whole
        keep = False
        try:
            if not self._broken and (succeeded or self._size):
                keep = self._finish(succeeded)
        finally:
            self._stream.close()
            if not keep:
                self._partial.unlink(missing_ok=True)

    def _finish(self, succeeded: bool) -> bool:
        """Rename the partial file to its final name.

        If the command failed and an older file has that name, leave both files alone and return True.
        """
        with _as_input_error(self._name):
            self._stream.truncate(self._size)  # an interrupt may have cut the last document short
            if self._target.exists():
                if not succeeded:
                    self._note(
                        f"{self._name} is left as it was; the output so far is in {self._partial.name}"
                    )
                    return True
                os.fsync(self._stream.fileno())  # or a crash could lose both the old and the new
            self._stream.close()
            self._partial.replace(self._target)
        if not succeeded:
            self._note(f"the output so far is in {self._name}")
        return False


def open_sink(
    name: str | None, note: Callable[[str], None] = lambda _: None, guard: WriteGuard = nullcontext
) -> Sink:
    """Open an output by name. A file is replaced atomically, and a device or a pipe is written in place.

    `note` is told where the output of a failed command is. `guard` surrounds each write that may reach a
    terminal.
    """
    if name is None or name in STANDARD_OUTPUT:
        if sys.stdout is None:
            raise InputError("cannot write to standard output: it is closed")
        return Sink(sys.stdout.buffer, "standard output", guard)
    if not name:
        raise InputError("the name of the file to write is empty")
    with _as_input_error(name):
        if name.endswith(("/", os.sep)):
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if re.fullmatch(_DESCRIPTOR, name) or _is_special(Path(name)):
            return Sink(Path(name).open("ab", buffering=0), name, guard)
        return _Replacement(name, note)


def write_file(name: str, data: bytes) -> None:
    """Write all of `data` or, raising `InputError`, leave the file as it was."""
    with open_sink(name) as sink:
        sink.write(data)


def is_terminal(stream: IO[Any] | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":  # there `isatty` is true of any device, such as NUL
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def is_closed_pipe(error: OSError) -> bool:
    """Whether a write failed because nobody reads any more, which Windows reports as a bad argument."""
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == errno.EINVAL)


def _is_special(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        return False


def _create_beside(target: Path) -> tuple[Path, IO[bytes]]:
    stem = target.name if len(os.fsencode(target.name)) <= _LONGEST_STEM else target.name[:50]
    numbers = count(2)
    path = target.with_name(f"{stem}.partial")
    while True:
        try:
            return path, path.open("xb", buffering=0)
        except FileExistsError:
            path = target.with_name(f"{stem}.partial{next(numbers)}")


def _inherit(path: Path, older: os.stat_result) -> None:
    """Give a file the owner and mode of the `older` file that it replaces, as far as the system allows."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, older.st_uid, older.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(older.st_mode))


@contextmanager
def _as_input_error(name: str) -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, InputError):
        raise
    except (OSError, ValueError) as error:  # a ValueError is a name that no file can have
        raise _cannot_write(name, error) from None


def _cannot_write(name: str, error: Exception) -> InputError:
    cause = "its folder does not exist" if isinstance(error, FileNotFoundError) else cause_of(error)
    return InputError(f"cannot write to {one_line(name, 200)}: {cause}")


def cause_of(error: Exception) -> str:
    """The system's description of an error, starting in lower case so that it can follow a colon."""
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
