"""A step's sketch goes wherever the step goes, and shows nowhere but in a drawing."""

import copy
import pickle
from dataclasses import replace

import pytest

import mstool
from mstool.core.results import sketch_of

POSITION = mstool.Position(["?????", "11211", "00000"])


@pytest.mark.parametrize(
    "copied", [replace, copy.copy, copy.deepcopy, lambda step: pickle.loads(pickle.dumps(step))]
)
def test_a_copy_keeps_the_sketch(copied):
    step = mstool.hint(POSITION).steps[-1]
    assert sketch_of(step).unknown
    assert sketch_of(copied(step)) == sketch_of(step)


def test_the_sketch_is_no_part_of_a_step_s_value():
    step = mstool.hint(POSITION).steps[-1]
    bare = mstool.Step(
        step.rule, step.clues, step.safe_cells, step.mine_cells, step.text, pattern=step.pattern
    )
    assert (bare, hash(bare), repr(bare)) == (step, hash(step), repr(step))
    assert sketch_of(bare).lines == (step.text,)


@pytest.mark.parametrize("format", ["json", "text"])
def test_no_document_holds_a_private_field(format):
    written = mstool.dumps(mstool.analyze(POSITION, explain=True), format=format)
    assert "steps" in written
    assert "_sketch" not in written
    assert "_proof" not in written
