import os

from mockterm.settings import *  # noqa: F403

DEMO = True
SSO, PASSWORDS, OPEN_SIGN_UP = None, True, True
INSTALLED_APPS += ["mockterm.demo"]  # noqa: F405
POOL_SIZE = 20
TRUST_EDITS = os.environ.get("MOCKTERM_TRUST_EDITS") == "True"
ROOT_URLCONF = "mockterm.demo.urls"
LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "demo"
