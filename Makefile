PYTHON ?= python3
BIN := .venv/bin
CATALOGS := $(wildcard canfield_site/locale/*/LC_MESSAGES/*.po)
TOOLS := .venv/dev.stamp node_modules/.package-lock.json
LINTERS := mypy eslint tsc fresh-bundles lint-imports ruff
PYTEST := $(BIN)/pytest --dist worksteal
# Of each of the two large runs. Tests of a real server often wait, so there are more of them at once than cores.
WORKERS ?= 3
# The tests start hundreds of servers, and each would compile the project anew.
unexport PYTHONDONTWRITEBYTECODE
SIDE_BY_SIDE := $(MAKE) --no-print-directory --jobs --keep-going $(if $(filter output-sync,$(.FEATURES)),--output-sync)

.PHONY: dev run bundles bench screens geckodriver messages pins
.PHONY: check quick-tests slow-list script-tests python-tests postgres-tests browser-tests test solver test-caches
.PHONY: lint $(LINTERS)

# Pass options to the server like this: make run ARGS="--port 9000"
run: .venv/run.stamp
	$(BIN)/canfield serve $(ARGS)

# Debug pages, with new bundles and a restart whenever the source changes.
dev: .venv/run.stamp node_modules/.package-lock.json
	$(BIN)/canfield serve --reload $(ARGS)

# They are committed, so that a host needs no Node.
bundles: node_modules/.package-lock.json
	node canfield_site/assets/build.js

fresh-bundles: node_modules/.package-lock.json
	node canfield_site/assets/build.js --check

# The linters, and the tests that need no browser or service and are not listed as slow.
check: $(TOOLS)
	@$(SIDE_BY_SIDE) quick-tests script-tests $(LINTERS)

quick-tests: solver
	$(PYTEST) -n auto --ignore tests/browser -m "not service and not slow"

# Times the tests, on an otherwise idle machine, to see which are too slow for `make check`.
slow-list: solver test-caches
	$(PYTEST) -p tests.support.slow_tests --ignore tests/browser -m "not service"

script-tests: node_modules/.package-lock.json
	npm test

test: $(TOOLS)
	@$(MAKE) --no-print-directory --jobs --keep-going script-tests python-tests postgres-tests browser-tests

python-tests: solver test-caches
	$(PYTEST) -n $(WORKERS) --ignore tests/browser

postgres-tests: solver test-caches
	$(PYTEST) --ignore tests/browser --postgres -m sql

# Playwright keeps an event loop running that breaks later async tests, so the browser tests get their own processes.
browser-tests: solver test-caches
	$(PYTEST) -n $(WORKERS) tests/browser

# Or else each test process would compile the tests for itself, and all would wait for the one that migrates.
test-caches: .venv/dev.stamp
	-$(BIN)/pytest --collect-only >/dev/null
	$(BIN)/python -m tests.support.empty_database

# Fills Numba's cache, or else each test process would compile the solver for itself.
solver: .venv/dev.stamp
	$(BIN)/python -m tests.support.compile_solver

lint: $(TOOLS)
	@$(SIDE_BY_SIDE) $(LINTERS)

ruff: .venv/dev.stamp
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .

mypy lint-imports: .venv/dev.stamp
	$(BIN)/$@

eslint: node_modules/.package-lock.json
	npx eslint --cache --cache-location node_modules/.cache/eslint

tsc: node_modules/.package-lock.json
	npx tsc

bench: .venv/dev.stamp
	$(BIN)/python -m benchmarks.server $(ARGS)

screens: .venv/dev.stamp
	$(BIN)/python -m benchmarks.screens $(ARGS)

# Firefox's WebDriver, which Debian lacks.
geckodriver: .venv/geckodriver/bin/geckodriver

.venv/geckodriver/bin/geckodriver:
	@command -v micromamba >/dev/null || { echo "Install micromamba, or put geckodriver on the PATH." >&2; exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/.venv/geckodriver" --override-channels --channel conda-forge geckodriver=0.37.1

# Starts or updates the catalogs of each language in the setting LANGUAGES. Needs GNU gettext.
LOCALES := from django.conf import settings as s; from django.utils.translation import to_locale; \
	print(*(f"-l{to_locale(code)}" for code, _ in s.LANGUAGES if code != s.LANGUAGE_CODE))
messages: .venv/dev.stamp
	locales=$$(DJANGO_SETTINGS_MODULE=canfield_site.settings $(BIN)/python -c '$(LOCALES)') && \
	for domain in django djangojs; do \
		$(BIN)/python manage.py makemessages $$locales -d $$domain --add-location file --no-obsolete --no-wrap \
			-i node_modules -i built -i tests -i benchmarks || exit 1; \
	done

# Needs uv.
pins:
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements/run.txt
	uv pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		-c requirements/run.txt -o requirements/dev.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/run.stamp: requirements/run.txt pyproject.toml $(CATALOGS) | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements/run.txt -e .
	touch $@

# This list includes the other. Python compiles the few modules that are used as it meets them.
.venv/dev.stamp: requirements/dev.txt pyproject.toml $(CATALOGS) | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile -r requirements/dev.txt -e .
	touch $@ .venv/run.stamp

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
