"""The part of a document that is the user's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Annotated:
    """`extra` holds `id`, `meta` and every key that mstool does not know. They pass through untouched."""

    extra: Mapping[str, Any] = field(default_factory=dict, kw_only=True, hash=False, repr=False)

    @property
    def id(self) -> Any:
        return self.extra.get("id")

    @property
    def meta(self) -> Any:
        return self.extra.get("meta")
