"""The fixed vocabularies of flags and documents."""

from typing import Literal, get_args

Grade = Literal["single", "pair", "chain", "count"]
FirstClick = Literal["opening", "safe"]
Method = Literal["uniform", "repair"]

GRADES: tuple[Grade, ...] = get_args(Grade)
"""From the weakest reasoning to the strongest."""
FIRST_CLICKS: tuple[FirstClick, ...] = get_args(FirstClick)
METHODS: tuple[Method, ...] = get_args(Method)
