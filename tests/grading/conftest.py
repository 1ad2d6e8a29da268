import os

import pytest

from selene_arm.core.pyodide_runtime import RuntimeUnavailable
from selene_arm.practice.grading.sandbox.host import open_sandbox
from tests.grading.course import Course
from tests.homework.drawing import drawn_once  # noqa: F401


@pytest.fixture(scope="session")
def sandbox():
    try:
        with open_sandbox() as sandbox:
            yield sandbox
    except RuntimeUnavailable as error:
        pytest.fail(str(error)) if os.environ.get("CI") else pytest.skip(str(error))


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)
