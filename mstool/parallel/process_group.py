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
        """Put this process in a Windows job object, so that every process it starts is ended when it ends."""
        kernel, handle = ctypes.WinDLL("kernel32"), ctypes.c_void_p
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = handle
        job = handle(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = _KILL_ON_CLOSE  # the flags come after two 64-bit times
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, handle(kernel.GetCurrentProcess()))
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on

    def end_group(leader: int) -> None:
        """Do nothing: on Windows, the job object already ends a worker's processes when the worker ends."""

else:

    def lead_group() -> None:
        """Make this worker the leader of a new process group, so that Ctrl-C reaches only the parent, which
        handles it.
        """
        os.setpgid(0, 0)
        signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # or printing from the background might suspend us
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # discards a Ctrl-C that was blocked during start-up
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})
        # A forked worker has the handlers of its parent, and would pass them on.
        for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP:
            signal.signal(number, signal.SIG_DFL)

    def end_group(leader: int) -> None:
        """Kill every process in the group of the process `leader`. Do nothing if it never started a group."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
