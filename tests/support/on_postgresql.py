"""Runs pytest, with the arguments given, on a PostgreSQL server that it starts."""

import os
import subprocess
import sys

from tests.support.processes import postgresql

with postgresql("--fsync=off") as database:
    variables = os.environ | {"TEST_DATABASE_URL": database.url}
    sys.exit(subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=variables).returncode)
