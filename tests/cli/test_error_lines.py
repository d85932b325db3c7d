"""`--error-lines`: every request gets a reply."""

import json
import select

import pytest

from tests.cli.support import PATIENCE, lines_of, run, spawn

GOOD, CLASHING = {"grid": ["1?"], "mines": 1}, {"grid": ["1?0"]}
REQUESTS = [CLASHING, GOOD, {"grid": ["1?", "?"]}, "nonsense", '{"grid": 1?}', {"mines": 3}, GOOD]


@pytest.mark.parametrize("command", [["analyze"], ["solve"], ["analyze", "--jobs", "2"]])
def test_an_error_stands_in_place_of_the_answer(command):
    plain, outcome = (run(*command, *flag, stdin=lines_of(*REQUESTS)) for flag in ([], ["--error-lines"]))
    assert (outcome.status, outcome.err) == (plain.status, plain.err) and plain.status == 2
    assert [each.get("line") for each in outcome.documents] == [1, None, 3, 4, 5, 6, None]
    assert [each for each in outcome.documents if "error" not in each] == plain.documents
    assert outcome.documents[0]["error"].startswith("the 1 at [0, 0] and the 0 at [0, 2] contradict")


def test_a_running_command_replies_before_the_next_request():
    with spawn("analyze", "--error-lines") as process:
        for request in REQUESTS:
            process.stdin.write(lines_of(request).encode())
            process.stdin.flush()
            assert select.select([process.stdout], [], [], PATIENCE)[0]
            assert ("error" in json.loads(process.stdout.readline())) == (request is not GOOD)


def test_a_timeout_has_a_line_and_its_own_status():
    outcome = run("analyze", "--error-lines", "--timeout", "1e-9", stdin=GOOD)
    assert outcome.status == 3 and "no answer within" in outcome.document["error"]


def test_the_output_is_json():
    assert run("analyze", "--error-lines", stdin=GOOD, terminal=True).document["mine_cells"] == [[0, 1]]
    outcome = run("analyze", "--error-lines", "--format", "text", stdin=GOOD)
    assert (outcome.status, outcome.out) == (2, "") and "cannot go with the text format" in outcome.err


def test_a_request_that_is_cut_short_or_is_no_json_gets_its_reply_at_once():
    with spawn("analyze", "--error-lines", "--from", "json") as process:
        for line, request in enumerate([b"hello", b'{"grid": [', b'{"grid": ["1?"],'], 1):
            process.stdin.write(request + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["line"] == line
