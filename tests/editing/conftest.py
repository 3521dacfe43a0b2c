import pytest

from tests.editing.shop import fill


@pytest.fixture
def shop(lexicon):
    return fill(lexicon)
