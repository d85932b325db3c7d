"""`docs/how-it-works.md` cites files and names that exist, and its example of a new format works."""

import re
import sys
from functools import cache
from types import ModuleType

import pytest

import mstool
from mstool.formats import detect, registry
from tests.test_docs import BLOCK, ROOT

PAGE = (ROOT / "docs" / "how-it-works.md").read_text(encoding="utf-8")
PROSE = " ".join(BLOCK.sub("", PAGE).split())
CITED = set(re.findall(r"`([^`]+)`", PROSE))
PATHS = {each for each in CITED if re.fullmatch(r"\w+/[\w./]*", each)}


def path_of(cited):
    inside = ROOT / "mstool" / cited
    return inside if inside.exists() else ROOT / cited


@cache
def all_source():
    return "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "mstool").rglob("*.py"))


def defines(source, name):
    """Whether the source defines a name such as `run`, or `Mode.press`, at its top level."""
    owner, _, member = name.partition(".")
    pattern = rf"^(?:class |def )?{owner}\b(?:[(:]| =).*\n(?:(?:[ )].*)?\n)*"
    return any(not member or f"def {member}(" in body for body in re.findall(pattern, source, re.MULTILINE))


def test_the_files_exist():
    assert len(PATHS) > 50
    assert [path for path in PATHS if not path_of(path).exists()] == []


def test_each_name_is_in_the_file_that_the_page_gives():
    pairs = re.findall(r"`([\w.]+)` in `([\w/]+\.py)`", PROSE)
    assert len(pairs) > 30
    missing = [(name, path) for name, path in pairs if not defines(path_of(path).read_text("utf-8"), name)]
    assert missing == []


def test_the_other_names_exist():
    placed = set(re.findall(r"`([\w.]+)` in `", PROSE))
    words = set(re.findall(r"\w+", all_source())) | {"minelist"}
    assert {name for name in CITED - placed if name.isidentifier()} - words == set()
    methods = [name for name in CITED - placed if re.fullmatch(r"[A-Z][a-z]\w+\.\w+", name)]
    assert [name for name in methods if not defines(all_source(), name)] == []


def test_the_map_has_every_package():
    assert {f"{path.parent.name}/" for path in ROOT.glob("mstool/*/__init__.py")} <= PATHS


def test_the_glossary_is_in_order_and_has_each_word_once():
    words = re.findall(r"^\| (.+?) \|", PAGE.partition("\n## Glossary\n")[2], re.MULTILINE)[2:]
    assert len(words) > 50 and words == sorted(set(words), key=str.lower)


def test_the_example_format_works(monkeypatch):
    blocks = [block for *_, block in BLOCK.findall(PAGE) if "minelist" in block]
    code, entry, first_line = blocks[:3]
    module = ModuleType("mstool.formats.minelist")
    exec(code, vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(registry.FORMATS, *eval(f"{{{entry}}}", vars(registry)).popitem())
    monkeypatch.setattr(registry, "WRITABLE", ("minelist",))
    monkeypatch.setattr(detect, "_FIRST_LINES", eval(first_line.strip()))
    board = mstool.Board(["...*", "....", "*..."])
    assert mstool.dumps(board, format="minelist") == "minelist 3x4 0,3 2,0\n"
    assert mstool.loads("minelist 3x4 0,3 2,0") == board
    with pytest.raises(mstool.InputError, match="the mine at"):
        mstool.loads("minelist 3x4 5,5")
