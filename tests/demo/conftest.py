import pytest

from annotator.accounts.actors import COMMAND_LINE
from annotator.demo.build import ensure_demo
from annotator.store.opening import open_database
from annotator.study.snapshot import load_study_data


@pytest.fixture(scope="session")
def demo_file(tmp_path_factory):
    """Built once. A test that changes the study takes a copy."""
    path = tmp_path_factory.mktemp("demo") / "demo.db"
    assert ensure_demo(path)
    return path


@pytest.fixture(scope="session")
def demo_data(demo_file):
    db = open_database(demo_file)
    try:
        return load_study_data(db, COMMAND_LINE)
    finally:
        db.close()
