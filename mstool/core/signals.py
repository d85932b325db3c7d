"""Taking over some signals for a while."""

import signal
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress


@contextmanager
def handled_by(handler: Callable[[int, object], None], names: Iterable[str]) -> Iterator[None]:
    """Within the block, `handler` gets those of the named signals that this platform has.

    A signal that is ignored stays so, as a hang-up must under nohup.
    """
    with ExitStack() as stack:
        for name in names:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:
                with suppress(ValueError):  # only the main thread can take signals
                    stack.callback(signal.signal, number, signal.signal(number, handler))
        yield
