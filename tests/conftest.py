"""No test, and no process that one starts, sees the real history or another test's."""

import os

import pytest

# Tests run side by side, and NumPy's idle threads would spin on the cores that the other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True, scope="session")
def _home_of_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MSTOOL_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("MSTOOL_HISTORY", raising=False)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory):
    """This test's data folder, which does not exist yet."""
    folder = tmp_path_factory.mktemp("home") / "mstool"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MSTOOL_HOME", str(folder))
        yield folder
