"""Reads a step's text as a player would, and checks each claim that it recognises against the board."""

import re

from tests import oracle

CELL = r"\[\d+, \d+\]"
CELLS = rf"{CELL}(?:(?:, | and | or ){CELL})*"
CLUE = rf"[Tt]he \d at {CELL}"
CLUES = rf"{CLUE}(?:(?:, | and | or ){CLUE})*"
LONGEST = 1500

_LINK = re.compile(
    rf"[Ii]f (?P<cell>{CELL}) were (?P<supposed>a mine|safe)"
    rf"|(?P<fork>{CELL}) could be neither|Were it (?P<branch>a mine|safe)"
    rf"|(?P<clue>{CLUE}) would (?:be satisfied, leaving (?P<spared>{CELLS}) safe"
    rf"|need (?:a mine|mines) at (?P<mined>{CELLS})|touch (?P<touched>\d) mine"
    r"|have room for (?:only (?P<room>\d)|no) mine)"
    rf"|(?P<busy>{CLUES}) would take (?P<bound>at least |at most |)(?P<taken>\d+) more"
    r"|would be (?P<free>\d+) unproved"
    r"|That makes (?:at least |at most |)(?P<made>\d+) mines? in all, which is too (?P<fault>many|few)"
)


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\[(\d+), (\d+)\]", text)]


def check_text(step, replay):
    text = step.text
    assert text[0] in "[ABCDEFGHIJKLMNOPQRSTUVWXYZ" and text.endswith(".") and len(text) < LONGEST, text
    assert not re.search(
        r"\b1 (\w+ ){0,2}(mines|cells)\b|\b([02-9]|\d\d+) (more |hidden )?(mine|cell)\b", text
    ), text
    if " other cells" not in text and " other clues" not in text:
        assert set(cells_in(text)) >= {*step.clues, *step.safe_cells, *step.mine_cells}, text
    for check in (_check_conclusions, _check_clues, _check_amounts, _check_suppositions):
        try:
            check(step, replay)
        except AssertionError as error:
            raise AssertionError(f"{text}\n" + "\n".join(replay.shown())) from error


def _check_conclusions(step, _):
    for cells, verb, kind in re.findall(
        rf"(?:^|so |So |that |if |, and )({CELLS}) (is|are) (safe|a mine|mines)", step.text
    ):
        assert set(cells_in(cells)) <= set(step.safe_cells if kind == "safe" else step.mine_cells)
        assert (verb == "is") == (len(cells_in(cells)) == 1)
    for cells in re.findall(rf"only ({CELLS}) (?:is|are) left for the rest", step.text):
        assert set(cells_in(cells)) <= set(step.mine_cells)


def _check_clues(step, replay):
    for name in re.findall(CLUE, step.text):
        (clue,) = cells_in(name)
        assert clue in step.clues and replay.number(clue) == int(name[4])
    touches = (
        r"has a mine at|has mines at|already touches its (?:\d )?mines?,|touches [^.]* with its mines? at"
    )
    for name, cells in re.findall(rf"({CLUE}) (?:{touches}) ({CELLS})", step.text):
        assert set(cells_in(cells)) == oracle.neighbours(replay.grid, *cells_in(name)) & replay.mines
    for name, cells in re.findall(rf"({CLUE}) [^.]*?(?:mines?|more), (?:in|among) ({CELLS})", step.text):
        assert set(cells_in(cells)) == replay.constraint(*cells_in(name))[0]
    if room := re.search(r"touches only (\d)", step.text):
        assert int(room[1]) == len(step.mine_cells)


def _check_amounts(step, replay):
    needs = r"(?:has [^.]*? and |share no unproved cell and )?needs? (\d+)|take at (least|most) (\d+) of"
    for names, exactly, bound, amount in re.findall(rf"({CLUES}) (?:{needs})", step.text):
        constraints = [replay.constraint(clue) for clue in cells_in(names)]
        sums = {len(mines) for mines in oracle.fillings(constraints)}
        assert sums == {int(exactly)} if exactly else (min if bound == "least" else max)(sums) == int(amount)
    if stock := re.search(r"Of the (\d+) mines?, (\d+) (?:is|are) left", step.text):
        assert (int(stock[1]), int(stock[2])) == (replay.total, replay.total - len(replay.mines))
    if re.search("mines are found|mine is found", step.text):
        assert replay.total == len(replay.mines)


def _check_suppositions(step, replay):
    """Each link must follow from those that are told before it."""
    marks, trunk, fork, more = {}, {}, None, 0
    for link in _LINK.finditer(step.text):
        if link["cell"]:
            marks = dict.fromkeys(cells_in(link["cell"]), link["supposed"] == "a mine")
        elif link["fork"]:
            trunk, (fork,) = marks, cells_in(link["fork"])
        elif link["branch"]:
            marks = trunk | {fork: link["branch"] == "a mine"}
        elif link["clue"]:
            _follow_link(link, marks, replay)
        elif link["busy"]:
            constraints = [_remainder(clue, marks, replay) for clue in cells_in(link["busy"])]
            sums = {len(mines) for mines in oracle.fillings(constraints)}
            more = int(link["taken"])
            assert {"": sums, "at least ": {min(sums)}, "at most ": {max(sums)}}[link["bound"]] == {more}
        elif link["free"]:
            more += int(link["free"])
        elif " other clues" not in step.text:
            made, left = sum(marks.values()) + more, replay.total - len(replay.mines)
            assert made == int(link["made"]) and (made > left if link["fault"] == "many" else made < left)


def _remainder(clue, marks, replay):
    cells, need = replay.constraint(clue)
    return cells - marks.keys(), need - sum(marks.get(cell, 0) for cell in cells)


def _follow_link(link, marks, replay):
    (clue,) = cells_in(link["clue"])
    cells, need = _remainder(clue, marks, replay)
    if settled := link["spared"] or link["mined"]:
        assert set(cells_in(settled)) <= cells and need == (len(cells) if link["mined"] else 0)
        marks.update(dict.fromkeys(cells_in(settled), bool(link["mined"])))
    elif link["touched"]:
        assert need < 0 and int(link["touched"]) == replay.number(clue) - need
    else:
        assert need > len(cells) and int(link["room"] or 0) == replay.number(clue) - need + len(cells)
