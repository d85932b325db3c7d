"""The optional extras, and the error for one that is not installed."""

import sys
from importlib.util import find_spec

from mstool.core.errors import InputError

_PILLOW, _NUMPY = {"PIL": "pillow>=10.1"}, {"numpy": "numpy>=1.26"}

EXTRAS = {
    "images": _PILLOW | _NUMPY,
    "pdf": {"reportlab": "reportlab>=4.0"},
    "window": {"pygame": "pygame-ce>=2.5.2"},
    "replays": {"ms_toollib": "ms_toollib>=1.5.20"},
    "gym": {"gymnasium": "gymnasium>=1.0"},
    "cluster": {"distributed": "dask[distributed]>=2024.1"},
}
"""For each extra of pyproject.toml, the modules that it brings and their requirements."""


class MissingExtraError(InputError):
    """Some work needs a library that is not installed."""


def require_extra(extra: str, purpose: str) -> None:
    """Raise unless an extra is installed, importing none of it. `purpose` is what needs it."""
    if all(find_spec(module) for module in EXTRAS[extra]):
        return
    # mstool is on no index, so `pip install mstool[NAME]` would find nothing, or a stranger's package.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    install = f"{python} -m pip install" if find_spec("pip") else f"uv pip install --python {python}"
    requirements = " ".join(f'"{requirement}"' for requirement in EXTRAS[extra].values())
    raise MissingExtraError(f"{purpose} needs mstool's extra `{extra}`; run: {install} {requirements}")
