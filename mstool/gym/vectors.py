"""Finding an environment's index within a Gymnasium vector of environments.

Gymnasium makes all the environments from the same keywords, seed included, and does not tell them their
indexes. Its hook for that, a `vector_entry_point`, is skipped when a mode is named, and makes `make_vec`
refuse `wrappers`.
"""

import inspect
import multiprocessing
import re
from typing import Any

import gymnasium
from gymnasium.vector import SyncVectorEnv


def place_in_vector(env: gymnasium.Env[Any, Any]) -> int:
    """Return the index of `env` in its vector of environments, or 0 if it is in no vector.

    Call this during `reset`.
    """
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        if frame.f_code is SyncVectorEnv.reset.__code__:
            members = [member.unwrapped for member in frame.f_locals["self"].envs]
            return members.index(env) if env in members else 0
    # An asynchronous vector has a process for each environment, and numbers their names.
    worker = re.fullmatch(r"Worker<\w+>-(\d+)", multiprocessing.current_process().name)
    return int(worker[1]) if worker else 0
