"""A real Dask cluster on loopback: a scheduler and workers, each a process that these tests start."""

import json
import pickle
import pickletools
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

import mstool
from mstool.core.budget import check_clock, time_limit
from mstool.core.errors import ContradictionError, InputError, MstoolError, OutOfTimeError
from mstool.core.options import option, options_as_flags
from mstool.parallel import cluster as cluster_module
from mstool.parallel import entry, remote
from mstool.parallel.workers import workers
from tests.cli.support import run, run_process
from tests.parallel.support import eventually, nap, python, raise_if_error, sign_in_and_spin, signed_in

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
GAMES = {"preset": "beginner", "mines": 16, "seed": "cluster", "strategy": "safest", "games": 120}
BOARDS = {"preset": "beginner", "no_guess": True, "seed": "cluster", "count": 120}


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        self.workers = []
        # The scheduler gets a folder whose mstool cannot be imported, to show that it needs none.
        home = self._home("raise ModuleNotFoundError('mstool')")
        card = home / "scheduler.json"
        self.scheduler = self._start(home, "scheduler", "--port", "0", "--scheduler-file", card)
        eventually(lambda: card.exists() and card.read_text().endswith("}"))
        self.address = json.loads(card.read_text())["address"]
        self.client = stack.enter_context(distributed.Client(self.address, set_as_default=False))

    def staff(self, size):
        """Start or end workers until there are that many."""
        while len(self.workers) > size:
            self.end_worker()
        while len(self.workers) < size:
            self.start_worker()
        eventually(lambda: len(self.client.nthreads()) == size)
        return self.address

    def start_worker(self, version_module=None):
        home = self._home(version_module)
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", home]
        self.workers.append(self._start(home, "worker", self.address, *options))

    def end_worker(self):
        self.workers.pop().kill()

    def _home(self, version_module):
        """A folder to run in. With a `version_module`, it holds an mstool that hides the real one."""
        home = self._folder / str(len(list(self._folder.iterdir())))
        home.mkdir()
        if version_module:
            (home / "mstool").mkdir()
            (home / "mstool" / "__init__.py").touch()
            (home / "mstool" / "version.py").write_text(version_module)
        return home

    def _start(self, home, role, *options):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = python("-m", f"distributed.cli.dask_{role}", *LOOPBACK, *options, cwd=home, **quiet)
        return self._stack.enter_context(command)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def address(cluster):
    return cluster.staff(2)


@contextmanager
def unserved_address(*, listening=False):
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        if listening:
            held.listen()
        yield f"tcp://127.0.0.1:{held.getsockname()[1]}"


def test_a_cluster_without_workers_is_an_error(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "NO_WORKERS_SECONDS", 0.1)
    outcome = run("simulate", "--scheduler", cluster.staff(0))
    assert (outcome.status, outcome.out) == (2, "")
    assert "has no workers; start some with `dask worker" in outcome.err


def test_one_process_two_processes_and_a_cluster_agree(address):
    answers = []
    for place in ({"jobs": 1}, {"jobs": 2}, {"scheduler": address}):
        records = []
        result = mstool.simulate(**GAMES, **place, records=records.append)
        heat_map = mstool.simulate(**GAMES | {"games": 4}, **place, heat_map=True)
        answers.append((result, records, heat_map, list(mstool.generate(**BOARDS, **place))))
    assert answers[0] == answers[1] == answers[2]
    assert 0 < answers[0][0].wins < 120


def test_a_cluster_labels_a_data_set_as_one_process_does(address):
    boards = run("generate", "medium", "--count", "12", "--seed", "labels").out + '{"grid": ["1?0"]}\n'
    answers = []
    for place in ([], ["--scheduler", address]):
        positions = run(
            "solve", "--guess", "--positions", "--rule", "pair:", "--no-flags", *place, stdin=boards
        )
        labels = run("analyze", "--explain", *place, stdin=positions.out)
        arrays = run("analyze", "--format", "npz", *place, stdin=positions.out)
        answers.append((positions, labels, arrays))
    assert answers[0] == answers[1]
    assert len(labels.documents) > 20 and (positions.status, labels.status, arrays.status) == (2, 0, 0)


def test_solve_takes_a_bot_to_the_cluster(address, tmp_path):
    bot = "def first(position):\n    return divmod(''.join(position.grid).index('?'), position.cols)\n"
    (tmp_path / "in_order.py").write_text(bot)
    boards = run("generate", "expert", "--count", "4", "--seed", "bot").data
    here, there = (
        run_process("solve", "--guess", "--strategy", "in_order:first", *place, stdin=boards, cwd=tmp_path)
        for place in ([], ["--scheduler", address])
    )
    assert here == there and any(each["guesses"] for each in here.documents)


def test_errors_come_back_whole(address):
    with workers(scheduler=address) as pool, pytest.raises(ContradictionError) as caught:
        assert pool.size == 2
        list(pool.map(raise_if_error, [1, ContradictionError("no", [(1, 2)])]))
    assert caught.value.cells == ((1, 2),)


def test_the_cluster_names_options_as_the_caller_does(address):
    with workers(scheduler=address) as pool:
        with options_as_flags():
            assert set(pool.map(option, ["jobs"] * 4)) == {"--jobs"}
        assert set(pool.map(option, ["jobs"] * 4)) == {"`jobs`"}


def test_a_lambda_travels_to_the_cluster(address):
    options = GAMES | {"strategy": lambda position: divmod("".join(position.grid).index("?"), position.cols)}
    assert mstool.simulate(**options, scheduler=address) == mstool.simulate(**options)


def test_a_comparison_travels_to_the_cluster(address):
    options = GAMES | {"against": lambda position: divmod("".join(position.grid).index("?"), 9)}
    for more in ({}, {"every_move": True}):
        assert mstool.simulate(**options, **more, scheduler=address) == mstool.simulate(**options, **more)


def test_a_bot_in_the_current_folder_travels_as_last_edited(address, tmp_path):
    (tmp_path / "helper.py").write_text("def cell(position, at): return divmod(at, position.cols)")
    bot = "import helper\ndef choose(position): return helper.cell(position, ''.join(position.grid).{}('?'))"
    command = ["simulate", "--mines=25", "--seed=1", "--games=20", "--strategy=bot:choose", "--records=-"]
    outputs = set()
    for search in ("index", "rindex"):
        (tmp_path / "bot.py").write_text(bot.format(search))
        there = run_process(*command, "--scheduler", address, cwd=tmp_path)
        assert there == run_process(*command, cwd=tmp_path)
        assert (there.status, there.err) == (0, "")
        outputs.add(there.out)
    assert len(outputs) == 2


def test_leaving_stops_tasks_that_are_running(cluster, address, tmp_path):
    def tasks():
        yield from [tmp_path] * 2
        eventually(lambda: len(signed_in(tmp_path)) == 2)
        with time_limit(1e-9):
            eventually(check_clock)

    with pytest.raises(OutOfTimeError), workers(scheduler=address) as pool:
        list(pool.map(sign_in_and_spin, tasks()))
    eventually(lambda: not any(cluster.client.run(lambda dask_worker: len(dask_worker.active_keys)).values()))
    with workers(scheduler=address) as pool:
        assert list(pool.map(nap, [0] * 8)) == [0] * 8


def test_simulate_is_unmoved_by_the_loss_of_a_worker(cluster, address):
    expected, records = [], []

    def record(game):
        records.append(game)
        if len(records) == 5:
            cluster.end_worker()

    result = mstool.simulate(**GAMES, scheduler=address, records=record)
    assert (result, records) == (mstool.simulate(**GAMES, records=expected.append), expected)


def test_generate_is_unmoved_by_the_loss_of_a_worker(cluster, address):
    boards = mstool.generate(**BOARDS, scheduler=address)
    first = next(boards)
    cluster.end_worker()
    assert [first, *boards] == list(mstool.generate(**BOARDS))


@pytest.mark.parametrize(
    ("version_module", "complaint"),
    [("__version__ = '0.0.1'", "has mstool '0.0.1'"), ("raise ModuleNotFoundError", "has no mstool")],
)
def test_a_worker_without_this_mstool_is_refused_whenever_it_joins(cluster, version_module, complaint):
    address = cluster.staff(1)
    message = rf"worker at 'tcp://127.0.0.1:\d+' {complaint}; install mstool {mstool.__version__}"
    with workers(scheduler=address) as pool:
        cluster.start_worker(version_module)
        cluster.staff(2)
        with pytest.raises(InputError, match=message):
            list(pool.map(nap, [0.02] * 1000))
    with pytest.raises(InputError, match=message), workers(scheduler=address):
        pass
    cluster.staff(1)


def test_a_worker_on_another_python_is_refused_before_it_gets_any_bytecode(cluster, monkeypatch):
    address, theirs = cluster.staff(1), "{}.{}".format(*sys.version_info)
    monkeypatch.setattr(entry, "versions", lambda: ("3.99", mstool.__version__))
    with pytest.raises(InputError, match=f"runs Python {theirs}; restart it with Python 3.99"):
        mstool.simulate(games=1, scheduler=address)
    # The plain pickler cannot write bytecode at all, and this names no module that a scheduler may lack.
    named = {
        word
        for code, word, _ in pickletools.genops(pickle.dumps(remote.entry_task(b""), 0))
        if code.name == "GLOBAL"
    }
    assert not any("mstool" in name for name in named)


def test_losing_the_last_worker_is_an_error(cluster, monkeypatch):
    monkeypatch.setattr(cluster_module, "NO_WORKERS_SECONDS", 0.1)
    with workers(scheduler=cluster.staff(1)) as pool:
        cluster.staff(0)
        with pytest.raises(InputError, match="has no workers"):
            list(pool.map(nap, [0]))


def test_losing_the_scheduler_is_an_error(tmp_path):
    with ExitStack() as stack:
        doomed = Cluster(tmp_path, stack)
        pool = stack.enter_context(workers(scheduler=doomed.staff(1)))
        doomed.client.close()
        results = pool.map(nap, [0.02] * 1000)
        next(results)
        doomed.scheduler.kill()
        with pytest.raises(MstoolError, match=r"the Dask scheduler at .* broke off"):
            list(results)


@pytest.mark.parametrize(("command", "listening"), [("simulate", False), ("generate", True)])
def test_an_unreachable_scheduler_is_an_error(command, listening, monkeypatch):
    monkeypatch.setattr(cluster_module, "CONNECT_SECONDS", 0.1)
    with unserved_address(listening=listening) as nowhere:
        outcome = run(command, "--scheduler", nowhere)
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert f"cannot reach the Dask scheduler at '{nowhere}'" in outcome.err


def test_an_unknown_protocol_is_an_error_without_a_traceback():
    with unserved_address() as nowhere:
        outcome = run_process("simulate", "--scheduler", nowhere.replace("tcp", "pigeon"))
    assert (outcome.status, outcome.err.count("\n")) == (2, 1)


def test_the_timeout_holds_while_connecting():
    with unserved_address() as nowhere:
        outcome = run_process("simulate", "--scheduler", nowhere, "--timeout", 0.1)
    assert (outcome.status, outcome.err.count("\n")) == (3, 1)


@pytest.mark.parametrize("scheduler", ["", " ", 8786])
def test_what_is_no_address_is_refused(scheduler):
    with pytest.raises(InputError, match="must be an address"), workers(scheduler=scheduler):
        pass


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr("mstool.core.optional.find_spec", lambda _: None)
    with unserved_address() as nowhere:
        outcome = run("simulate", "--scheduler", nowhere)
    assert outcome.status == 2
    assert "extra `cluster`" in outcome.err
