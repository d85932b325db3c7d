import pytest

from mstool.guessing import best


@pytest.fixture(autouse=True)
def _no_remembered_openings(monkeypatch):
    """Some tests change the budgets or the weights, and so the moves."""
    monkeypatch.setattr(best, "_openings", {})
