"""Which of a vector's environments this is.

Gymnasium makes them all from the same keywords, seed included, and does not tell them their places. Its hook
for that, a `vector_entry_point`, is skipped when a mode is named and makes `make_vec` refuse `wrappers`.
"""

import inspect
import multiprocessing
import re
from typing import Any

import gymnasium
from gymnasium.vector import SyncVectorEnv


def place_in_vector(env: gymnasium.Env[Any, Any]) -> int:
    """The place, from 0, of an environment that is being reset. It is 0 outside any vector."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_code is SyncVectorEnv.reset.__code__:
            members = [member.unwrapped for member in frame.f_locals["self"].envs]
            return members.index(env) if env in members else 0
    # An asynchronous vector has a process for each environment, and numbers their names.
    worker = re.fullmatch(r"Worker<\w+>-(\d+)", multiprocessing.current_process().name)
    return int(worker[1]) if worker else 0
