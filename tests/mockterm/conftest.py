import pytest
from click.testing import CliRunner

from mockterm.cli import main
from tests.support.releases import blank_database


@pytest.fixture
def command(db):
    """Runs a `mockterm` command in this process, on the test's database."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def blank(transactional_db, tmp_path):
    """The test starts with a database that has no tables, on SQLite or PostgreSQL as the run is."""
    with blank_database(tmp_path):
        yield
