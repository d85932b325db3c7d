"""How documents show themselves to `print` and to a notebook."""

from importlib import import_module


class Displayed:
    """Drawing is the business of the layers above, so they are loaded by name, and only when asked."""

    def __str__(self) -> str:
        return str(import_module("mstool.view.plain").plain_text(self))

    def _repr_svg_(self) -> str | None:
        svg: str | None = import_module("mstool.formats.svg").for_notebook(self)
        return svg
