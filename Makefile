PYTHON ?= python3
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --constraints requirements.lock

.PHONY: demo test test-slow test-postgresql lint lock

demo: .venv/.site  ## A sample course on this machine
	@$(BIN)/mockterm demo --port $(PORT)

test: .venv/.dev  ## All but the slow tests
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m "not slow" $(ARGS)

test-slow: .venv/.dev  ## Those that start a browser or the site's processes, and the built-in bank's
	$(BIN)/pytest --numprocesses 3 --dist worksteal -m slow $(ARGS)

test-postgresql: .venv/.dev  ## The tests that use the database, on PostgreSQL
	$(BIN)/python -m tests.support.on_postgresql --numprocesses 3 --dist worksteal -m database $(ARGS)

lint: .venv/.dev .venv/.compat-data
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --quiet compatibility

bench-%: .venv/.dev  ## bench-NAME runs benchmarks.NAME, with ARGS
	$(BIN)/python -m benchmarks.$* $(ARGS)

bench-grader bench-load: .venv/.bench

lock: $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate --custom-compile-command "make lock" \
		--group dev --group bench --output-file requirements.lock pyproject.toml

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit("Mockterm needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

# Only data: which browsers have which features.
.venv/.compat-data: Makefile | $(BIN)/uv
	npm install --silent --no-save --ignore-scripts --prefix .venv @mdn/browser-compat-data@8.1.9
	@touch $@

# Installing the package makes this file.
static/fonts/exam-math.woff2:

.venv/.site: pyproject.toml requirements.lock hatch_build.py static/fonts/exam-math.woff2 | $(BIN)/uv
	$(INSTALL) --compile-bytecode --reinstall-package mockterm --editable .
	@touch $@

.venv/.dev .venv/.bench: .venv/.%: .venv/.site
	$(INSTALL) --group $*
	@touch $@
