"""The first code to run on a Dask worker, which may have any version of Python, and any mstool or none.

This file is sent as source text, since bytecode can crash another version of Python. It imports nothing from
mstool but the version until it knows that the versions match.
"""

import sys
from typing import Any


def respond(wanted: Any, call: bytes | None) -> tuple[str, tuple[str, str | None], bytes | None]:
    """Run a pickled `call` on this worker, if the worker's `versions()` equal `wanted`.

    Returns the worker's address, its versions, and the pickled reply. The reply is None if the versions
    differ, or if `call` is None, which only asks for the versions.
    """
    from distributed import get_worker

    if call is None:  # asked outside any task, where Dask does not say which worker this is
        return "", versions(), None
    worker: Any = get_worker()
    if versions() != wanted:
        return worker.address, versions(), None
    from mstool.parallel.remote import run_until_cancelled

    return worker.address, wanted, run_until_cancelled(worker, call)


def versions() -> tuple[str, str | None]:
    """Return this process's Python version, such as "3.12", and its mstool version, or None if mstool is
    missing.
    """
    python = "{}.{}".format(*sys.version_info)
    try:
        from mstool.version import __version__
    except ImportError:
        return python, None
    return python, __version__
