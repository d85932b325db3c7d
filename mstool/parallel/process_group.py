"""Tying the processes that a task starts to its worker, so that they end when it does."""

import os
import signal
import sys
from contextlib import suppress

if sys.platform == "win32":
    import ctypes

    _EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
    _KILL_ON_CLOSE = 0x2000

    def lead_group() -> None:
        """Join a job object, which ends its processes when this one, the holder of its handle, ends."""
        kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = handle
        job = handle(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = _KILL_ON_CLOSE  # the flags come after two 64-bit times
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, handle(kernel.GetCurrentProcess()))
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on

    def end_group(leader: int) -> None:
        """Nothing need be done: the job object ends with its leader."""

else:

    def lead_group() -> None:
        """Start a process group. Ctrl-C then reaches the parent alone, whose job it is to act on it."""
        os.setpgid(0, 0)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or printing from the background might suspend us
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # drops one that was held while loading
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        # A forked worker has the handlers of its parent, and would pass them on.
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            signal.signal(number, signal.SIG_DFL)

    def end_group(leader: int) -> None:
        """Kill every process in the group that `leader` started, if it got that far."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
