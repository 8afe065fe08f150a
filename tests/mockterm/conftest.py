import pytest
from click.testing import CliRunner

from mockterm.cli import main


@pytest.fixture
def command(db):
    """Runs a `mockterm` command in this process, on the test's database."""
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
