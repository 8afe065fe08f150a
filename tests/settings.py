import atexit
import os
import shutil
import tempfile

os.environ["MOCKTERM_DATA"] = tempfile.mkdtemp(prefix="mockterm-tests-")
atexit.register(shutil.rmtree, os.environ["MOCKTERM_DATA"], ignore_errors=True)
for name in ("DATABASE_URL", "BROKER_URL", "EMAIL_URL"):
    os.environ.pop(name, None)
if "TEST_DATABASE_URL" in os.environ:  # see support/on_postgresql.py
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]
os.environ.update(MOCKTERM_URL="http://localhost:8000", MOCKTERM_LOG_FORMAT="text")

from mockterm.settings import *  # noqa: E402, F403
from mockterm.settings import DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

if "TEST_DATABASE_URL" not in os.environ:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}  # a file, so that threads share it
SSO, PASSWORDS, OPEN_SIGN_UP = None, True, True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT.mkdir()
