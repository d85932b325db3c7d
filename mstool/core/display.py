"""How documents show themselves to `print` and to a notebook."""

from importlib import import_module


class Displayed:
    """A base class that lets a document draw itself: as text for `print`, and as SVG in a notebook.

    The drawing code lives in higher layers, so it is imported by name, and only when it is needed.
    """

    def __str__(self) -> str:
        return str(import_module("mstool.view.plain").plain_text(self))

    def _repr_svg_(self) -> str | None:
        svg: str | None = import_module("mstool.formats.svg").for_notebook(self)
        return svg
