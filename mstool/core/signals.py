"""Handling operating-system signals for the length of a `with` block."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def handled_by(handler: Callable[[int, object], None], names: Iterable[str]) -> Iterator[None]:
    """Within the block, call `handler` for each of the named signals that this platform has.

    A signal that is being ignored stays ignored, so that a hang-up does not end a run under nohup.
    """
    with ExitStack() as stack:
        for name in names:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                with suppress(ValueError):  # only the main thread can take signals
                    stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
