"""The optional extras of the package, and the error that says how to install a missing extra."""

import sys
from contextlib import redirect_stdout
from importlib import import_module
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
    """Raise `MissingExtraError`, with the command to install it, unless the optional extra is installed.

    `purpose` begins the message, as in "making an array". No library is imported for the check but pygame.
    """
    is_found = all(find_spec(module) for module in EXTRAS[extra])
    if is_found and (extra != "window" or _is_pygame_ce()):
        return
    # mstool is on no index, so `pip install mstool[NAME]` would find nothing, or a stranger's package.
    python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
    pip = f"{python} -m pip {{}}" if find_spec("pip") else f"uv pip {{}} --python {python}"
    install = pip.replace("{}", "install")
    requirements = " ".join(f'"{requirement}"' for requirement in EXTRAS[extra].values())
    if is_found:
        raise MissingExtraError(
            f"{purpose} needs pygame-ce, and plain pygame is installed in its place; "
            f"run: {pip.replace('{}', 'uninstall')} pygame pygame-ce, and then: {install} {requirements}"
        )
    raise MissingExtraError(f"{purpose} needs mstool's extra `{extra}`; run: {install} {requirements}")


def _is_pygame_ce() -> bool:
    """Whether the installed `pygame` is pygame-ce.

    Plain pygame has the same module name, so this imports it.
    """
    with redirect_stdout(None):  # it prints a greeting
        return hasattr(import_module("pygame"), "IS_CE")
