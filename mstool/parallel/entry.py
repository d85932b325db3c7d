"""The first code to run on a Dask worker, which may have any Python and any mstool, or none.

This file travels as source, since bytecode crashes another Python. So it imports mstool only to ask
for its version.
"""

import sys
from typing import Any


def respond(wanted: Any, call: bytes | None) -> tuple[str, tuple[str, str | None], bytes | None]:
    """The worker's address, its `versions`, and the call's reply if those are the `wanted` ones."""
    from distributed import get_worker

    if call is None:  # asked outside any task, where Dask does not say which worker this is
        return "", versions(), None
    worker: Any = get_worker()
    if versions() != wanted:
        return worker.address, versions(), None
    from mstool.parallel.remote import run_until_cancelled

    return worker.address, wanted, run_until_cancelled(worker, call)


def versions() -> tuple[str, str | None]:
    """Those of Python, as far as its bytecode depends on it, and of mstool."""
    python = "{}.{}".format(*sys.version_info)
    try:
        from mstool.version import __version__
    except ImportError:
        return python, None
    return python, __version__
