"""Reads a step's words as a player would, and checks every sentence against the board.

A sentence of no known form fails. The lettered lines are read too, with each letter's place put back.
"""

import re
from collections import Counter

from mstool.core.results import sketch_of
from tests import oracle

CELL = r"\[\d+, \d+\]"
CELLS = rf"{CELL}(?:(?:, | and | or ){CELL})*(?: and [\d,]+ other cells)?"
CLUE = rf"the \d at {CELL}"
CLUES = rf"(?:{CLUE}(?:(?:, | and ){CLUE})*|the clues at {CELLS})(?: and [\d,]+ other clues)?"
CLAIM = rf"{CELLS} (?:is safe|are safe|is a mine|are mines)"
CLAIMS = rf"{CLAIM}(?:, and {CLAIM})?"
WHERE = rf"(?:in|among) ({CELLS})"
LONGEST, MOST_WORDS = 3000, 30

_FORMS = []


def cells_in(text):
    return [(int(row), int(col)) for row, col in re.findall(r"\[(\d+), (\d+)\]", text or "")]


def check_lengths(text):
    for sentence in text.split(". "):
        assert len(sentence.split()) <= MOST_WORDS, sentence
    assert not re.search("former|latter|unproved cell", text), text


def check_text(step, replay):
    text, sketch = step.text, sketch_of(step)
    assert text[0].isupper() and text.endswith(".") and len(text) < LONGEST, text
    check_lengths(text)
    if " other cells" not in text and " other clues" not in text:
        assert set(cells_in(text)) >= {*step.clues, *step.safe_cells, *step.mine_cells}, text
    names = [
        f"the {replay.number(at)} at {list(at)}" if at in sketch.clues else list(at) for at in sketch.named
    ]
    lettered = " ".join(line.strip().format(*names) for line in sketch.lines)
    for words in {text, lettered}:
        assert not re.search(
            r"\b1 (\w+ ){0,2}(mines|cells)\b|\b([02-9]|\d\d+) (more |hidden )?(mine|cell)\b",
            words,
        ), words
        reader = Reader(step, replay)
        for sentence in words.removesuffix(".").split(". "):
            try:
                reader.read(sentence[0].lower() + sentence[1:])
            except AssertionError as error:
                raise AssertionError(f"{sentence}\n{words}\n" + "\n".join(replay.shown())) from error
        assert " other cells" in words or reader.proved == reader.truths, words
        assert reader.is_pattern_named == bool(step.pattern), words


def form(pattern):
    def register(check):
        _FORMS.append((re.compile(pattern), check))
        return check

    return register


class Reader:
    """`marks` are the cells supposed or found so far, and `listed` the needs that were last stated."""

    def __init__(self, step, replay):
        self.step, self.replay = step, replay
        self.truths = dict.fromkeys(step.safe_cells, False) | dict.fromkeys(step.mine_cells, True)
        self.proved, self.marks, self.trunk, self.listed, self.sums = {}, {}, None, [], []
        self.subject = self.supposed = self.bound = self.cap = self.shared = self.inner = None
        self.forks = {}
        self.cases, self.is_pattern_named = [], False

    def read(self, sentence):
        reason, claims = re.fullmatch(rf"(.*?)(?:, so ({CLAIMS}))?", sentence).groups()
        for name in re.findall(CLUE, sentence):
            (clue,) = cells_in(name)
            assert self.replay.number(clue) == int(name[4])
            assert clue in self.step.clues or "pattern" in sentence
        forms = [(check, found.groups()) for each, check in _FORMS if (found := each.fullmatch(reason))]
        assert len(forms) == 1, "no such form of sentence"
        forms[0][0](self, *forms[0][1])
        if claims:
            self.conclude(claims)

    def rest(self, clue, marks=None):
        cells, need = self.replay.constraint(clue)
        marks = self.marks if marks is None else marks
        return cells - marks.keys(), need - sum(marks.get(cell, 0) for cell in cells)

    def clue(self, name):
        if name != "it":
            (self.subject,) = cells_in(name)
        return self.subject

    def mines_at(self, clue):
        return oracle.neighbours(self.replay.grid, clue) & self.replay.mines

    def stated(self, clues):
        """What was last said of each of these clues' needs."""
        return [
            next(each[1:] for each in reversed(self.listed) if each[0] == clue) for clue in cells_in(clues)
        ]

    def unfinished(self):
        return [rest for clue in self.step.clues if (rest := self.rest(clue))[0]]

    @property
    def left(self):
        return self.replay.total - len(self.replay.mines)

    @form(rf"(?:so|and so|in each of them,) ({CLAIMS})")
    def conclude(self, claims):
        for cells, verb, kind in re.findall(rf"({CELLS}) (is|are) (safe|a mine|mines)", claims):
            assert (verb == "is") == (len(cells_in(cells)) == 1)
            assert all(self.truths[cell] == (kind != "safe") for cell in cells_in(cells))
            self.proved |= dict.fromkeys(cells_in(cells), kind != "safe")

    @form(rf"the same goes for ({CELLS})")
    def likewise(self, cells):
        for cell in cells_in(cells):
            for clue in self.step.clues:
                assert (cell in self.rest(clue, {})[0]) == (self.supposed in self.rest(clue, {})[0])
            self.proved[cell] = self.proved[self.supposed]

    @form(rf"(less their known mines, )?({CLUES}|the numbers from {CELL} to {CELL}) make a ([-12]+) pattern")
    def pattern(self, less, clues, name):
        (top, left), *_, (bottom, right) = cells_in(clues)
        line = [(row, col) for row in range(top, bottom + 1) for col in range(left, right + 1)]
        needs = "-".join(str(self.replay.constraint(clue)[1]) for clue in line)
        assert (top == bottom or left == right) and set(line) >= set(self.step.clues)
        assert name == self.step.pattern and name in (needs, needs[::-1])
        assert bool(less) == any(map(self.mines_at, line))
        self.is_pattern_named = True

    @form(rf"({CLUE}) (?:touches no mine|already touches its (?:mine|(\d) mines)(?:, ({CELLS}))?)")
    def satisfied(self, name, count, cells):
        clue = self.clue(name)
        assert self.rest(clue)[1] == 0 and int(count or self.replay.number(clue) > 0) == self.replay.number(
            clue
        )
        assert not cells or set(cells_in(cells)) == self.mines_at(clue)

    @form(rf"({CLUE}) has (?:a mine|mines) at ({CELLS})")
    def has_mines(self, name, cells):
        assert set(cells_in(cells)) == self.mines_at(self.clue(name))

    @form(rf"({CLUE}|it) touches only (\d) (other )?hidden cells?(?: apart from the safe ({CELLS}))?")
    def room(self, name, count, other, safe):
        cells, need = self.rest(clue := self.clue(name))
        assert len(cells) == need == int(count) and bool(other) == bool(self.mines_at(clue))
        hidden = {
            cell
            for cell in oracle.neighbours(self.replay.grid, clue)
            if self.replay.grid[cell[0]][cell[1]] in "?*"
        }
        assert set(cells_in(safe)) == hidden - cells - self.replay.mines

    @form(
        rf"({CLUE}|it) needs (\d)( more)?(?: mines?)?"
        rf"(?:, {WHERE}|, and touches (that cell|both|all)(?: of those cells)?)?"
    )
    def needs(self, name, count, more, where, those):
        cells, need = self.rest(clue := self.clue(name), {})
        assert need == int(count) and bool(more) == bool(self.mines_at(clue))
        assert not where or set(cells_in(where)) == cells
        if those:
            self.lie_among(self.current_clues(), None, [(cells, need)])
            assert {"that cell": 1, "both": 2}.get(those, len(self.shared[0])) == len(self.shared[0])
        self.listed.append((clue, cells, need))

    def current_clues(self):
        return " ".join(str(list(clue)) for clue in dict.fromkeys(each[0] for each in self.listed))

    def together(self, constraints):
        cells = [cell for each, _ in constraints for cell in each]
        assert len(cells) == len(set(cells))
        return set(cells), sum(need for _, need in constraints)

    @form(rf"that makes ([\d +]+) = (\d+) mines (?:among ({CELLS})|in those cells)")
    def add_up(self, terms, count, cells):
        terms = list(map(int, terms.split(" + ")))
        last = [each[1:] for each in self.listed[-len(terms) :]]
        touched, need = self.together(last)
        assert [need for _, need in last] == terms and need == int(count)
        assert not cells or set(cells_in(cells)) == touched
        self.listed[-len(terms) :] = [(None, touched, need)]

    @form(rf"of that number, (at most )?(\d+) (?:is|are) {WHERE}")
    def of_that_number(self, at_most, count, cells):
        taken, got = self.cap if at_most else self.listed.pop(-2)[1:]
        assert got == int(count) and taken < self.listed[-1][1]
        assert set(cells_in(cells)) == taken or " other " in cells
        self.shared = taken, got

    @form(rf"that leaves (\d) {WHERE}")
    def leaves(self, count, cells):
        (clue, touched, need), (taken, got) = self.listed.pop(), self.shared
        assert (set(cells_in(cells)), int(count)) == (touched - taken, need - got)
        self.listed.append((clue, touched - taken, need - got))

    @form("that leaves none")
    def leaves_nothing(self):
        assert self.listed[-1][2] == self.shared[1]

    @form(rf"then ({CELLS}) must hold exactly (\d+) mines?")
    def hold_exactly(self, cells, count):
        assert int(count) == self.shared[1] and set(cells_in(cells)) <= self.shared[0]

    @form(rf"that satisfies ({CLUES})")
    def that_satisfies(self, clues):
        assert self.together([each[1:] for each in self.inner])[1] == self.shared[1]
        assert all(self.rest(clue, {})[0] & self.shared[0] for clue in cells_in(clues))

    @form(rf"a mine at ({CELLS}) would count more than once, and make too many")
    def counts_twice(self, cells):
        for cell in cells_in(cells):
            assert cell in self.shared[0] and sum(cell in each for _, each, _ in self.listed) > 1

    @form(r"so those cells hold (\d+) mines in all")
    def hold(self, count):
        assert self.together([each[1:] for each in self.listed])[1] == int(count)

    @form(rf"so ({CELLS}) holds? at most (\d+) mines?")
    def hold_at_most(self, cells, count):
        touched, need = self.together([each[1:] for each in self.listed])
        assert set(cells_in(cells)) <= touched and need == int(count)
        named = set(cells_in(cells)) if " other " not in cells else touched - set(self.step.safe_cells)
        self.shared = self.cap = named, need
        self.inner, self.listed = self.listed, []

    @form(rf"together ({CLUES}) need (\d+) mines")
    def need_together(self, clues, count):
        assert sum(need for _, need in self.stated(clues)) == int(count)

    @form(rf"the cells of ({CLUES}) lie among those, and hold (\d+) mines?")
    def lie_among(self, clues, count, outer=()):
        self.shared = self.together(self.stated(clues))
        self.listed = [each for each in self.listed if each[0] not in cells_in(clues)]
        assert self.shared[0] <= set().union(*(each[-2] for each in (*outer, *self.listed)))
        assert count is None or self.shared[1] == int(count)

    @form(rf"the shared cells? satisf(?:y|ies) ({CLUES})")
    def satisfy(self, clues):
        assert sum(need for _, need in self.stated(clues)) == self.shared[1]

    @form(rf"only ({CELLS}) (?:is|are) left for the rest, so (?:it is a mine|they are mines)")
    def only_left(self, cells):
        touched, need = self.together([each[1:] for each in self.listed])
        assert set(cells_in(cells)) == touched - self.shared[0] and need - self.shared[1] == len(
            cells_in(cells)
        )
        self.proved |= dict.fromkeys(cells_in(cells), True)

    @form(rf"the shared cells? then holds? (\d+), which satisfies ({CLUES})")
    def then_hold(self, count, clues):
        assert int(count) == self.shared[1] and set(cells_in(clues)) == {each[0] for each in self.inner}

    @form(r"the (?:first|second) sum is (\d+) mines?")
    def sum_is(self, count):
        self.sums.append((int(count), len(self.listed)))

    @form(rf"the (first|second) sum counts ({CELLS}) more often")
    def counts_more(self, which, cells):
        first, second = self.sides()
        more, others = (
            set(first - second if which == "first" else second - first),
            re.search(r"(\d+) other", cells),
        )
        assert set(cells_in(cells)) <= more and len(cells_in(cells)) + int(others[1] if others else 0) == len(
            more
        )
        self.marks |= dict.fromkeys(more)

    @form("both count every other cell equally often")
    def count_equally(self):
        first, second = self.sides()
        assert set(first - second) | set(second - first) == set(self.marks)

    def sides(self):
        (first, _), (second, split) = self.sums
        sides = self.listed[:split], self.listed[split:]
        assert [sum(need for *_, need in side) for side in sides] == [first, second]
        return [Counter(cell for _, cells, _ in side for cell in cells) for side in sides]

    @form(rf"(?:a difference of (\d+) is|equal sums are) possible only if ({CLAIMS})")
    def difference(self, count, claims):
        first, second = self.sides()
        assert self.sums[0][0] - self.sums[1][0] == int(count or 0) == (first - second).total()
        self.conclude(claims)

    @form(rf"try every way of placing (?:those )?mines that satisfies ({CLUES})")
    def try_all(self, clues):
        assert " other " in clues or tuple(cells_in(clues)) == self.step.clues

    @form(rf"suppose ({CELL}) were (a mine|safe)")
    def suppose(self, cell, kind):
        (self.supposed,) = cells_in(cell)
        self.marks = self.proved | {self.supposed: kind == "a mine"}
        assert self.truths[self.supposed] != self.marks[self.supposed]

    @form(rf"then ({CELL}) could be neither a mine nor safe")
    def dilemma(self, cell):
        self.forks[cell] = self.marks

    @form(rf"count the mines of ({CLUES}) in two cases")
    def two_cases(self, clues):
        self.trunk, self.forks = self.marks, {}
        assert set(cells_in(clues)) == {clue for clue in self.step.clues if self.rest(clue)[0]}

    @form(rf"take ({CELL}) as (a mine|safe)")
    def take_as(self, cell, kind):
        self.marks = self.forks.get(cell, self.trunk) | dict.fromkeys(cells_in(cell), kind == "a mine")

    @form(rf"(now )?({CLUE}) (?:would )?(?:allows? at (most)|needs? at least) (\d) mines? {WHERE}")
    def bounds(self, now, name, most, count, shared):
        (cells, need), shared = (
            self.rest(self.clue(name), self.proved if now else None),
            set(cells_in(shared)),
        )
        assert shared <= cells and int(count) == (need if most else need - len(cells - shared))
        self.bound = shared, int(count), bool(most)

    def past_bound(self, name, marks, as_mines):
        """A clue's remainder, less the cells and mines of a bound that was just stated."""
        cells, need = self.rest(self.clue(name), marks)
        (shared, count, most), self.bound = self.bound or (set(), 0, as_mines), None
        assert shared <= cells and most == as_mines
        return cells - shared, need - count

    @form(rf"but ({CLUE}) would allow only (\d) there")
    def clash(self, name, count):
        assert self.bound and self.past_bound(name, None, False)[1] < 0
        assert self.rest(self.subject)[1] == int(count)

    @form(
        rf"(?:so )?({CLUE}) would (?:be satisfied, leaving ({CELLS}) safe|need (?:a mine|mines) at ({CELLS}))"
    )
    def link(self, name, spared, mined):
        cells, need = self.past_bound(name, None, bool(mined))
        assert set(cells_in(spared or mined)) <= cells and need == (len(cells) if mined else 0)
        self.marks = self.marks | dict.fromkeys(cells_in(spared or mined), bool(mined))

    @form(rf"but (?:with ({CELLS}), )?({CLUE}) would touch (\d) mines?(?:, which is too many)?")
    def overfull(self, blamed, name, count):
        _, need = self.rest(
            clue := self.clue(name), {cell: self.marks[cell] for cell in cells_in(blamed)} or None
        )
        assert need < 0 and int(count) == self.replay.number(clue) - need

    @form(rf"but (?:with ({CELLS}) safe, )?({CLUE}) would have room for (?:only (\d)|no) mines?")
    def short_of_room(self, blamed, name, count):
        cells, need = self.rest(
            clue := self.clue(name), {cell: self.marks[cell] for cell in cells_in(blamed)} or None
        )
        assert need > len(cells) and int(count or 0) == self.replay.number(clue) - need + len(cells)

    @form(rf"then ({CLUE}) (is satisfied|has no other room)")
    def follows(self, name, how):
        cells, need = self.past_bound(name, self.proved, how != "is satisfied")
        assert self.is_cut_short() or need == (0 if how == "is satisfied" else len(cells))

    def is_cut_short(self):
        return " other cells" in self.step.text

    @form(
        r"of the (\d+) mines?, (\d+) (?:is|are) left to find"
        r"(?:, and only (\d+) hidden cells? could hold (?:it|them))?"
    )
    def stock(self, total, left, room):
        assert (int(total), int(left)) == (self.replay.total, self.left)
        assert not room or int(room) == len(self.replay.unknown) == self.left

    @form(r"the board has (\d+|no) mines?(?:, and only (\d+) hidden cells? could hold (?:it|them))?")
    def whole_stock(self, total, room):
        self.stock(*[total.replace("no", "0")] * 2, room)

    @form(r"all (\d+) mines are found|the only mine is found")
    def all_found(self, total):
        self.stock(total or 1, 0, None)

    @form(rf"({CLUE}) would need (\d) more")
    def would_need(self, name, count):
        assert self.rest(self.clue(name))[1] == int(count)

    @form(
        r"(with no hidden cell in common,|even with no mine in common,|"
        r"however they are satisfied,|so|either way,) "
        rf"(?:they|{CLUES}) (?:would )?take (at least |at most |)([\d, or]+) mines?"
    )
    def take(self, why, bound, counts):
        if why == "either way,":
            self.marks = self.trunk
            assert len(self.cases) == 2 and (min if "least" in bound else max)(self.cases) == int(counts)
        sums = {len(mines) for mines in oracle.fillings(self.unfinished())}
        told = set(map(int, re.findall(r"\d+", counts)))
        assert {"": sums, "at least ": {min(sums)}, "at most ": {max(sums)}}[bound] == told
        if why.startswith("with"):
            self.together(self.unfinished())
        if why.startswith("even"):
            assert told == {sum(need for _, need in self.unfinished())}

    @form(r"in this case they take (\d+)")
    def case_takes(self, count):
        placed = sum(self.marks.values()) - sum(self.trunk.values())
        assert placed + self.together(self.unfinished())[1] == int(count)
        self.cases.append(int(count))

    @form(rf"that adds up to (\d+), and only ({CELLS}) can count more than once")
    def adds_up(self, count, cells):
        touched = Counter(cell for each, _ in self.unfinished() for cell in each)
        assert sum(need for _, need in self.unfinished()) == int(count)
        assert " other " in cells or set(cells_in(cells)) == {cell for cell in touched if touched[cell] > 1}

    def possible(self):
        """The mines that the unfinished clues can take, and the number of cells that they do not touch."""
        rests = self.unfinished()
        free = self.replay.unknown.difference(self.marks, *(cells for cells, _ in rests))
        return {len(mines) for mines in oracle.fillings(rests)}, len(free)

    @form("that leaves none for any other cell")
    def leaves_none(self):
        assert min(self.possible()[0]) == self.left

    @form(r"that leaves (\d+) for the (\d+) other hidden cells?")
    def leaves_all(self, count, room):
        sums, free = self.possible()
        assert self.left - max(sums) == int(count) == int(room) == free

    @form("they must also share (all that they can|no mine)")
    def must_share(self, what):
        rests, (_, free) = self.unfinished(), self.possible()
        cells, needs = [cell for each, _ in rests for cell in each], sum(need for _, need in rests)
        assert needs == (self.left - free if what == "no mine" else self.left + len(cells) - len(set(cells)))

    @form(r"there would be only (\d+) other hidden cells?")
    def room_left(self, count):
        assert self.possible()[1] == int(count)

    @form(
        rf"(?:with ({CELLS}), )?that makes (at least |at most |)([\d, or]+) mines? in all, "
        r"(?:which is too (many|few)|never (\d+))"
    )
    def makes(self, mined, _, counts, fault, never):
        (sums, free), placed = self.possible(), {cell for cell in self.marks if self.marks[cell]}
        assert not mined or " other " in mined or set(cells_in(mined)) == placed
        totals = {len(placed) + each + more for each in sums for more in range(free + 1)}
        told = set(map(int, re.findall(r"\d+", counts)))
        assert told == {"many": {min(totals)}, "few": {max(totals)}, None: totals}[fault]
        assert {"many": min(told) > self.left, "few": max(told) < self.left}.get(fault, self.left not in told)
        assert not never or int(never) == self.left
