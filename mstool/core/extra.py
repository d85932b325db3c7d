"""The keys of a document that are the user's own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeVar

from mstool.core.checks import quoted
from mstool.core.errors import InputError

AnyDocument = TypeVar("AnyDocument", bound="HasExtra")


class _ReadOnly(dict[str, Any]):
    """A dict that cannot change. A `MappingProxyType` could be neither pickled nor written as JSON."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise InputError("extra cannot be changed; make a new document with dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return _ReadOnly, (dict(self),)


NO_EXTRA: Mapping[str, Any] = _ReadOnly()


@dataclass(frozen=True)
class HasExtra:
    """A base class for documents, which keeps the user's own keys in the read-only mapping `extra`.

    Those are `id`, `meta` and every key that mstool does not know. They are copied to the output unchanged.
    """

    extra: Mapping[str, Any] = field(default_factory=dict, kw_only=True, hash=False, repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.extra, Mapping):
            raise InputError(f"extra must be a dict, not {quoted(self.extra)}")
        # A board shares its keys with every game and result that is made from it.
        object.__setattr__(self, "extra", _ReadOnly(self.extra))

    @property
    def id(self) -> Any:
        """The user's key `id` from `extra`, or None."""
        return self.extra.get("id")

    @property
    def meta(self) -> Any:
        """The user's key `meta` from `extra`, or None."""
        return self.extra.get("meta")


def with_extra(document: AnyDocument, extra: Mapping[str, Any]) -> AnyDocument:
    """Return a copy of the document with a new `extra`. Unlike `dataclasses.replace`, it checks no cells."""
    other = object.__new__(type(document))
    vars(other).update(vars(document), extra=_ReadOnly(extra))
    return other
