"""Drawing is the slow part of setting a question, and many tests draw the same ones."""

import pytest

from selene_arm.practice.authoring import recipe
from selene_arm.practice.questions.making import make_question

_DRAWN = {}


@pytest.fixture(autouse=True)
def drawn_once(monkeypatch):
    """A question is frozen, so it can be shared."""

    def remembered(seed, **options):
        if (key := repr([seed, options])) not in _DRAWN:
            _DRAWN[key] = make_question(seed, **options)
        return _DRAWN[key]

    monkeypatch.setattr(recipe, "make_question", remembered)
