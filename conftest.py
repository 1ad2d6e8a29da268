"""Settings for all tests and doctests."""

import compileall
import os
from pathlib import Path

import psutil
import pytest
from hypothesis import settings

os.environ.setdefault("MPLBACKEND", "Agg")

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """One more than the cores, since a test of a browser or a kernel spends much of its time waiting."""
    return psutil.cpu_count() + 1


def pytest_sessionstart(session):
    """Tests start many processes, each of which would compile the package where bytecode is not kept."""
    compileall.compile_dir(session.config.rootpath / "selene_arm", quiet=1)


@pytest.fixture(scope="session")
def outside_data():
    """Public data files that the project may not redistribute."""
    if not (folder := os.environ.get("SELENE_ARM_DATA")):
        pytest.skip("the public data files are absent; point SELENE_ARM_DATA at them")
    return Path(folder)
