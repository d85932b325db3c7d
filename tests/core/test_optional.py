"""A missing extra is named, with a line that installs it."""

import sys
import tomllib
from pathlib import Path

import pytest

from mstool import InputError
from mstool.core.optional import EXTRAS, require_extra


def test_the_table_agrees_with_pyproject():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    declared = project["optional-dependencies"]
    assert {name: list(modules.values()) for name, modules in EXTRAS.items()} == {
        name: declared[name] for name in EXTRAS
    }
    assert declared["all"] == [f"mstool[{','.join(EXTRAS)}]"]


def test_a_missing_extra_is_named_with_its_libraries(monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    with pytest.raises(InputError, match=r'a picture needs .*`images`.* install .*"pillow>=.*" "numpy>='):
        require_extra("images", "a picture")


def test_plain_pygame_is_told_from_pygame_ce(monkeypatch, tmp_path):
    (tmp_path / "pygame.py").write_text("")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "pygame", None)  # so that the real one is put back afterwards
    del sys.modules["pygame"]
    with pytest.raises(InputError, match=r"plain pygame .* uninstall .*pygame-ce>="):
        require_extra("window", "--window")
