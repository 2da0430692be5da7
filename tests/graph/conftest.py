import pytest

from phasegate.cases.record import Record
from phasegate.settings import load_settings
from tests.support.analyst import break_in


@pytest.fixture
def incident(tmp_path):
    return break_in(tmp_path / "incident")


@pytest.fixture
def record(home):
    return Record(load_settings())
