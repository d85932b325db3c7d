"""The command as a whole: help, version, wrong options, and what it loads."""

import os
import shlex
import subprocess
import sys

import pytest
import typer

from mstool.cli import main, status
from mstool.cli.app import make_app
from mstool.formats.registry import WRITABLE
from mstool.version import __version__
from tests.cli.support import FIXTURES, run, run_process


@pytest.fixture(scope="module")
def commands():
    return typer.main.get_command(make_app(main.COMMANDS)).commands


def flags_of(command):
    return {name for parameter in command.params for name in parameter.opts if name.startswith("-")}


def test_version_from_python_dash_m():
    assert run_process("--version") == (0, f"mstool {__version__}\n".encode(), "")


def test_help_as_a_command():
    assert run("help", "solve") == run("solve", "--help")
    assert "Did you mean 'solve'" in run("help", "solv").err


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("mstool s", "stats solve simulate"),
        ("mstool solve --stri", "--strict"),
        ("mstool play e", "easy expert evil"),
        ("mstool generate --grade c", "chain count"),
        ("mstool drill --rule ", "single pair chain count"),
        ("mstool analyze --format pn", "png"),
    ],
)
def test_completion(line, offered):
    asked = {"_MSTOOL_COMPLETE": "complete_bash", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
    code = "from mstool.cli.main import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | asked, capture_output=True, text=True
    )
    assert set(done.stdout.split()) == set(offered.split())


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"], ["help"], ["help", "help"]])
def test_help_lists_every_command(arguments):
    result = run(*arguments)
    assert result.status == 0
    assert all(f"\n  {name} " in result.out for name in main.COMMANDS)


@pytest.mark.parametrize("name", main.COMMANDS)
def test_help_explains_every_flag(name, commands):
    help_text = run(name, "--help").out
    assert help_text.isascii()
    assert "Examples:" in help_text
    book = {"--title", "--page", "--per-page", "--bound", "--keep-order"}
    unsuitable = {"generate": book, "review": book, "simulate": book, "stats": book | {"--bare"}}
    assert {flag for flag in flags_of(commands[name]) if flag not in help_text} == unsuitable.get(name, set())
    assert all(parameter.help for parameter in commands[name].params)


def test_help_names_every_format():
    assert all(name in run("convert", "--help").out for name in WRITABLE)


@pytest.mark.parametrize("name", ["--help", *main.COMMANDS])
def test_examples_parse(name, commands):
    examples = run(name, "--help").out.partition("Examples:")[2].splitlines()
    stages = [
        shlex.split(stage.partition(">")[0], comments=True) for line in examples for stage in line.split("|")
    ]
    calls = [words[1:] for words in stages if words[:1] == ["mstool"]]
    assert calls
    for command, *arguments in calls:
        if command in commands:
            commands[command].make_context(command, arguments)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generat", "Did you mean 'generate'"),
        ("generate --cuont 2", "--count"),
        ("generate easy hard", "extra argument"),
        ("generate --rows", "requires an argument"),
        ("generate --rows x", "'x' is not a whole number"),
        ("generate --count " + "9" * 5000, "is not a whole number"),
        ("generate --count -1", "count"),
        ("generate --index -1", "index"),
        ("generate --index " + "9" * 30, "index"),
        ("generate --jobs 0", "jobs"),
        ("generate huge", "preset must be one of"),
        ("generate --rows 5", "all three"),
        ("generate --rows 1001 --cols 5 --mines 1", "from 1 to 1000"),
        ("generate --mines 100", "too many mines"),
        ("generate --start 10,0", "off the board"),
        ("generate --start 3", "such as 3,4"),
        ("generate --first-click lucky", "opening, safe"),
        ("generate --grade hard", "single"),
        ("generate --3bv x", "'x'"),
        ("generate --method magic", "uniform"),
        ("generate --seed \udcff", "not valid Unicode"),
        ("generate --timeout nan", "above 0"),
        ("generate --timeout 0", "'--timeout': the timeout must be a number of seconds above 0"),
        ("generate --timeout soon", "not a number of seconds"),
        ("generate --format gif", "--format must be one of rich, json"),
        ("generate --format svg --json", "give one of them"),
        ("solve --from png", "must be one of"),
        ("solve --strategy lucky", "lucky"),
        ("solve --positions --explain", "cannot go with"),
        ("analyze --mines 1 --mines-left 1", "not both"),
        ("analyze --symbols what", "what"),
        ("analyze --\x1b[2J", "No such option"),
        ("\udcff", "No such command"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_bad_options_are_named(line, cause):
    result = run(*line.split(" "), stdin={"layout": ["*.."]})
    assert (result.status, result.out) == (2, "")
    assert cause in result.err
    assert "\x1b" not in result.err


def test_statuses_rank_130_2_3_1_0():
    order = [130, 2, 3, 1, 0]
    for place, first in enumerate(order):
        for later in order[place:]:
            assert status.worst(first, later) == status.worst(later, first) == first


def loaded_by(code):
    script = f"{code}\nimport sys; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script], input="", capture_output=True, text=True, check=True
    )
    return set(done.stderr.split())


def test_the_library_loads_nothing_heavy():
    assert not loaded_by("import mstool") & {"typer", "rich", "pysat", "multiprocessing", "concurrent"}


@pytest.mark.parametrize(
    "arguments",
    [
        ["generate", "expert", "--no-guess", "--seed", "1"],
        *([command, str(FIXTURES / "board.json")] for command in ("solve", "analyze", "convert")),
        ["analyze", str(FIXTURES / "stuck-expert.txt"), "--mines", "99"],
        ["simulate", "beginner", "--games", "5", "--seed", "1"],
        ["play", "beginner"],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_small_command_loads_only_what_it_uses(arguments):
    loaded = loaded_by(f"from mstool.cli.main import main; assert main({[*arguments, '--json']}) == 0")
    assert not loaded & {"rich", "pysat", "multiprocessing", "prompt_toolkit", "distributed", "numpy"}
    assert not loaded & {"PIL", "pygame", "gymnasium", "mstool.window", "mstool.cli.render", "mstool.cli.tui"}
    if arguments[0] != "play":
        assert not loaded & {"mstool.play.game", "mstool.view", "mstool.vision", "mstool.explain.wording"}
    if arguments[0] == "generate":
        assert not loaded & {"mstool.guessing", "mstool.explain", "mstool.solver.odds"}


@pytest.mark.skipif(os.name != "posix", reason="closes descriptors in the child")
@pytest.mark.parametrize(
    ("descriptor", "command", "status", "said"),
    [
        (0, "solve", 2, "standard input: it is closed"),
        (1, "generate", 2, "it is closed"),
        (2, "generate", 0, ""),
    ],
)
def test_closed_standard_streams(descriptor, command, status, said):
    result = run_process(command, preexec_fn=lambda: os.close(descriptor))
    assert result.status == status
    assert said in result.err
