import itertools
import multiprocessing
import os
import signal
import sys

import pytest

from mstool.core.budget import check_clock, time_limit
from mstool.core.errors import ContradictionError, InputError, MstoolError, OutOfTimeError, OutOfWorkError
from mstool.core.options import option, options_as_flags
from mstool.parallel.workers import workers
from tests.parallel.support import (
    PATIENCE,
    eventually,
    is_gone,
    nap,
    process_id,
    python,
    raise_if_error,
    sign_in_and_spin,
    signed_in,
)

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
either_way = pytest.mark.parametrize("jobs", [1, 2])


def check_the_clock(_):
    check_clock()
    return "in time"


@either_way
def test_results_come_in_the_order_of_the_tasks(jobs):
    naps = [0.05, 0, 0.01, 0, 0, 0.02, 0, 0, 0, 0, 0]
    with workers(jobs) as pool:
        assert pool.size == jobs
        assert list(pool.map(nap, naps)) == naps
        assert list(pool.map(nap, [])) == []


@either_way
def test_endless_tasks_are_drawn_only_a_few_ahead(jobs):
    tasks = itertools.count()
    with workers(jobs) as pool:
        results = pool.map(abs, tasks)
        assert list(itertools.islice(results, 100)) == list(range(100))
        assert next(tasks) <= 100 + 4 * jobs
        results.close()
        assert list(pool.map(str, range(20))) == [str(number) for number in range(20)]


def test_tasks_and_results_may_be_larger_than_a_pipe():
    texts = [letter * 1_000_000 for letter in "abcdefghij"]
    with workers(2) as pool:
        assert list(pool.map(str.upper, texts)) == [text.upper() for text in texts]


@either_way
@pytest.mark.parametrize(
    "error",
    [ContradictionError("no", [(1, 2)]), InputError("bad"), OutOfTimeError("late"), OutOfWorkError("spent")],
)
def test_an_error_is_raised_whole_at_its_place(jobs, error):
    with workers(jobs) as pool:
        results = pool.map(raise_if_error, [1, 2, error, InputError("later"), 5])
        assert [next(results), next(results)] == [1, 2]
        with pytest.raises(MstoolError) as caught:
            next(results)
    assert (type(caught.value), caught.value.args, vars(caught.value)) == (
        type(error),
        error.args,
        vars(error),
    )


@either_way
def test_workers_name_options_as_the_caller_does_at_each_call(jobs):
    with workers(jobs) as pool:
        with options_as_flags():
            assert set(pool.map(option, ["jobs"] * 4)) == {"--jobs"}
        assert set(pool.map(option, ["jobs"] * 4)) == {"`jobs`"}


def refuse_900(number):
    return raise_if_error(InputError("900") if number == 900 else number)


@either_way
def test_batches_grow_and_keep_every_result_up_to_an_error(jobs):
    with workers(jobs) as pool:
        whole = list(pool.batches(refuse_900, range(5, 900)))
        assert [number for batch in whole for number in batch.results] == list(range(5, 900))
        assert len(whole) < 200
        failed = next(batch for batch in pool.batches(refuse_900, range(10**30)) if batch.error)
    assert failed.results == list(range(900 - len(failed.results), 900))


def test_a_bug_in_a_task_keeps_its_traceback():
    with workers(2) as pool, pytest.raises(KeyError) as caught:
        list(pool.map(raise_if_error, [KeyError("bug")]))
    assert "raise_if_error" in caught.value.__notes__[0]


def test_a_function_that_cannot_be_pickled_is_explained():
    with workers(2) as pool, pytest.raises(InputError, match="top level of a module"):
        list(pool.map(lambda task: task, [1]))


@pytest.mark.parametrize("jobs", [0, -1, 1.5, "2", True, 10**6])
def test_a_bad_number_of_jobs_is_refused(jobs):
    with pytest.raises(InputError, match="jobs must be a whole number"), workers(jobs):
        pass


def test_a_worker_that_dies_is_an_error():
    with workers(2) as pool, pytest.raises(MstoolError, match="exited with status 7 before its work"):
        list(pool.map(os._exit, [7]))
    assert multiprocessing.active_children() == []


@posix
def test_a_worker_that_is_killed_while_idle_is_an_error():
    with workers(2) as pool:
        os.kill(next(pool.map(process_id, [0])), signal.SIGKILL)
        with pytest.raises(MstoolError, match="killed by signal 9"):
            list(pool.map(abs, itertools.count()))


def test_the_time_limit_ends_workers_that_never_look_at_the_clock(tmp_path):
    with pytest.raises(OutOfTimeError), time_limit(0.2), workers(2) as pool:
        list(pool.map(sign_in_and_spin, [tmp_path] * 2))
    assert multiprocessing.active_children() == []


def test_workers_do_not_keep_the_time_limit_under_which_they_started():
    block = workers(2)
    with time_limit(1e-9):
        pool = block.__enter__()
    try:
        assert list(pool.map(check_the_clock, [0])) == ["in time"]
    finally:
        block.__exit__(None, None, None)


def test_one_job_loads_no_pool(tmp_path):
    script = (
        "import sys; from mstool.parallel.workers import workers\n"
        "with workers() as pool:\n"
        "    print(*pool.map(abs, [-1]), {'multiprocessing', 'distributed'} & {*sys.modules})"
    )
    with python("-c", script, cwd=tmp_path) as process:
        assert process.communicate(timeout=PATIENCE) == ("1 set()\n", "")


SPINNER = """
import multiprocessing, sys
from mstool.parallel.workers import workers
from tests.parallel.support import sign_in_and_spin

if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    try:
        with workers(2) as pool:
            list(pool.map(sign_in_and_spin, "...."))
    except KeyboardInterrupt:
        sys.exit(130)
"""


@posix
@pytest.mark.parametrize(
    ("method", "ending"),
    [("fork", "SIGINT"), ("spawn", "SIGINT"), ("fork", "SIGKILL"), ("spawn", "SIGTERM")],
)
def test_workers_end_quietly_with_their_parent(tmp_path, method, ending):
    with python("-c", SPINNER, method, cwd=tmp_path) as process:
        eventually(lambda: len(signed_in(tmp_path)) == 2)
        # Ctrl-C goes to the whole group; `kill` goes to the parent alone.
        (os.killpg if ending == "SIGINT" else os.kill)(process.pid, signal.Signals[ending])
        assert process.communicate(timeout=PATIENCE) == ("", "")
    assert process.returncode == (130 if ending == "SIGINT" else -signal.Signals[ending])
    eventually(lambda: all(map(is_gone, signed_in(tmp_path))))


@posix
def test_ctrl_c_is_quiet_while_workers_are_still_loading(tmp_path):
    slow_to_load = (
        "import os, time\nif __name__ != '__main__': open(f'{os.getpid()}.pid', 'w'); time.sleep(99)"
    )
    (tmp_path / "script.py").write_text(slow_to_load + SPINNER)
    with python("script.py", "spawn", cwd=tmp_path) as process:
        eventually(lambda: len(signed_in(tmp_path)) == 2)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate(timeout=PATIENCE) == ("", "")
    assert process.returncode == 130


@pytest.mark.parametrize("method", ["spawn", pytest.param("forkserver", marks=posix)])
def test_a_script_without_a_main_guard_is_told_so(tmp_path, method):
    (tmp_path / "script.py").write_text(
        "import multiprocessing; from mstool.parallel.workers import workers\n"
        f"multiprocessing.set_start_method('{method}', force=True)\n"
        "with workers(2) as pool: list(pool.map(abs, [1]))"
    )
    with python("script.py", cwd=tmp_path) as process:
        _, errors = process.communicate(timeout=PATIENCE)
    assert errors.endswith('must keep its work under `if __name__ == "__main__":`\n')


POOL_AFTERWARDS = """
import multiprocessing, signal
from mstool.parallel.workers import workers

def blocked(_):
    return signal.SIGINT in signal.pthread_sigmask(signal.SIG_BLOCK, [])

if __name__ == "__main__":
    multiprocessing.set_start_method("forkserver")
    with workers(2) as pool:
        print(*pool.map(blocked, [0]))
    with multiprocessing.Pool(1) as own:
        print(*own.map(blocked, [0]))
"""


@posix
def test_the_callers_own_pools_still_get_ctrl_c(tmp_path):
    (tmp_path / "script.py").write_text(POOL_AFTERWARDS)
    with python("script.py", cwd=tmp_path) as process:
        assert process.communicate(timeout=PATIENCE) == ("False\nFalse\n", "")
