"""Every environment variable read here is described in docs/deployment.md."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import environ
from csp.constants import NONE, SELF, UNSAFE_INLINE

from mockterm.accounts.sso.configuration import single_sign_on
from mockterm.configuration import allows_passwords, checked_secret, is_on, site_url
from mockterm.data_folder import data_folder, kept_secret

env = environ.Env()
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our matrices are small, and idle threads spin

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and docs/ inside the package; a checkout has them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder()

DEBUG = env.bool("MOCKTERM_DEBUG", False)
DEMO = False
POOL_SIZE = 200
TRUST_EDITS = False  # only the demo can set it

INSTALLED_APPS = [
    "mockterm",
    "campus",
    "review",
    "practice",
    "exams",
    "questions",
    "courses",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",  # even without single sign-on, so that every site has the same tables
    "django_ace",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "mockterm.logs.log_requests",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "mockterm.bad_requests.drop_unstorable_text",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "courses.repeats.RepeatedFormMiddleware",
    "mockterm.reloads.explain_form_only_addresses",
    "questions.image_links.sign_images",
]
ROOT_URLCONF = "mockterm.urls"
WSGI_APPLICATION = "mockterm.wsgi.application"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

# Database and broker

DATABASES = {"default": env.db("DATABASE_URL", f"sqlite:///{DATA_DIR / 'mockterm.sqlite3'}")}
DATABASES["default"]["CONN_MAX_AGE"] = None  # threads are few, so each keeps its connection
DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",  # else a transaction that reads and then writes fails at once
        "timeout": 20,
    }
else:
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

BROKER_URL = env.str("BROKER_URL", "")  # empty means the embedded broker

CACHES = {
    # Rate limits count here, so that all web processes share them and none depends on Redis.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "mockterm_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    "process": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}

# Security

SITE_URL = site_url(env.str("MOCKTERM_URL", "") or ("http://localhost" if DEBUG else "https://localhost"))
SECRET_KEY = checked_secret(env.str("SECRET_KEY", "") or kept_secret(DATA_DIR))
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
CSRF_COOKIE_NAME = "mockterm_csrf"
SESSION_COOKIE_NAME = "mockterm_session"
USES_TLS = SITE_URL.startswith("https:")  # which a proxy in front of us ends
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = USES_TLS
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if USES_TLS else None
SECURE_REDIRECT_EXEMPT = [r"^(health|ready)/$"]
SECURE_HSTS_SECONDS = 180 * 24 * 3600
# HSTS covers our own host only. Subdomains may be other people's, and a preload list is hard to leave.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Each is above the limit of the largest form, which can then say in its own words what is too much.
DATA_UPLOAD_MAX_MEMORY_SIZE = 12_000_000  # a pasted roster
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000  # a tick for each row of a gradebook
DATA_UPLOAD_MAX_NUMBER_FILES = 3_000  # a bank of questions
ALLAUTH_TRUSTED_PROXY_COUNT = int(env.str("MOCKTERM_PROXIES", "") or USES_TLS)
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "style-src-attr": [UNSAFE_INLINE],  # MathML tables are aligned by style attributes
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Accounts

SSO = single_sign_on(os.environ)
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5  # seconds
PASSWORDS = allows_passwords(os.environ, has_sso=bool(SSO))
OPEN_SIGN_UP = is_on("MOCKTERM_OPEN_SIGN_UP", os.environ)
AUTH_USER_MODEL = "courses.User"
AUTHENTICATION_BACKENDS = ["courses.accounts.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_HASHERS = ["courses.accounts.Hasher", "django.contrib.auth.hashers.PBKDF2PasswordHasher"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "courses.accounts.Adapter"
ACCOUNT_EMAIL_VERIFICATION = "none"  # so no mail server is needed, and an address never proves who someone is
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_FORMS = {"reset_password": "mockterm.accounts.forms.ResetByMailForm"}
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "courses.forms.SignupForm"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
JOIN_LANES = 8
# A whole lecture hall may share one address, so the tight limit is on each account.
ACCOUNT_RATE_LIMITS = {
    "signup": "2000/m/ip",
    "login": "2000/m/ip",
    "login_failed": "1000/m/ip,10/5m/key",
    "reset_password": "200/m/ip,3/10m/key",
    "reset_password_from_key": "200/m/ip",
    **{f"join_course_{lane}": "10/m/user,250/m/ip" for lane in range(JOIN_LANES)},  # see courses.limits
    "batch_of_previews": "12/m/key",  # of 50 each: see courses.limits
    "drill": "120/m/user",
}

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    vars().update({name: value for name, value in env.email_url("EMAIL_URL").items() if value})
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or f"Mockterm <mockterm@{urlsplit(SITE_URL).hostname}>"
EMAIL_TIMEOUT = 10

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.static", "mockterm.templatetags.mockterm"],
        },
    }
]
FORM_RENDERER = "mockterm.forms.Renderer"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [BASE_DIR / "static"]
STORAGES = {"staticfiles": {"BACKEND": "mockterm.storage.StaticStorage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True

LOG_FORMAT = env.str("MOCKTERM_LOG_FORMAT", "text" if DEBUG else "json")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"class": "mockterm.logs.JsonFormatter"},
        "text": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"},
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "mockterm.requests": {"level": "INFO" if LOG_FORMAT == "json" else "WARNING"},
    },
}
