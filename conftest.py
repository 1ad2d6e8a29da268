"""Settings for all tests and doctests."""

import compileall
import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("MPLBACKEND", "Agg")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, on cores that other tests need

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Or each full collection of garbage would walk through all the tests and all that they import."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_sessionstart(session):
    """Tests start many processes, each of which would compile the package where bytecode is not kept."""
    compileall.compile_dir(session.config.rootpath / "selene_arm", quiet=1)


@pytest.fixture(scope="session")
def outside_data():
    """Public data files that the project may not redistribute."""
    if not (folder := os.environ.get("SELENE_ARM_DATA")):
        pytest.skip("the public data files are absent; point SELENE_ARM_DATA at them")
    return Path(folder)
