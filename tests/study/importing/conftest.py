import pytest

from annotator.accounts.actors import COMMAND_LINE
from annotator.study.rubrics import set_rubric
from tests.support.studies import SMALL_RUBRIC


@pytest.fixture
def study(db):
    set_rubric(db, COMMAND_LINE, SMALL_RUBRIC)
    return db
