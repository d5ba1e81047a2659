PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
BUILD_INPUTS := pyproject.toml constraints.txt setup.py $(wildcard native/*.* native/plans/*)
PYTEST := $(BIN)/pytest -q --dist worksteal
WHEEL_TOOLS := build/wheels/tools
# The tests use every core already.
test test-long test-slow: export OPENBLAS_NUM_THREADS = 1

.PHONY: run serve test test-long test-slow lint lint-native bench
.PHONY: site test-site check-site check-browsers check-pyodide
.PHONY: wheels check-windows check-arm check-pythons check-workflow

run: $(VENV)/.installed
	$(BIN)/trickwise contracts 3NT 4S --auction 1NT-2C-2S -S "11-13, 4333, 4 spades" -n 1000

serve: $(VENV)/.installed
	$(BIN)/trickwise serve

test: lint
	$(PYTEST) -n 2 -m "not long and not slow"

test-long: lint-native node_modules/.installed
	$(PYTEST) -n 3 -m "long and not slow"

test-slow: $(VENV)/.fit-installed node_modules/.installed
	$(PYTEST) -n 2 -m slow

lint: $(VENV)/.dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
ifeq ($(shell command -v npm),)
	@echo "Skipped the JavaScript checks: npm is not installed." && test -z "$$CI"
else
	$(MAKE) --no-print-directory node_modules/.installed
	npm run --silent lint
endif

lint-native: $(VENV)/.dev-installed
ifeq ($(shell command -v $(CXX)),)
	@echo "Skipped the C++ checks: there is no compiler." && test -z "$$CI"
else
	PYTHON="$(abspath $(BIN))/python" native/tools/check.sh warnings
endif

bench: $(VENV)/.dev-installed site
	$(BIN)/python -m benchmarks

site: $(VENV)/.site-installed node_modules/.installed
	$(BIN)/python -m browser

# docs/site.md says what each of these tries, and what it needs.
test-site: $(VENV)/.dev-installed site
	$(PYTEST) -n 2 --site tests/web/site -m "not slow"

check-site: $(VENV)/.dev-installed site
	$(PYTEST) -n 2 --site tests/web --ignore tests/web/site/test_other_browsers.py

check-browsers: $(VENV)/.dev-installed site build/geckodriver/bin/geckodriver
	PATH="$(abspath build/geckodriver/bin):$$PATH" xvfb-run -a \
	  $(BIN)/pytest -q --site tests/web/site/test_other_browsers.py

check-pyodide: $(VENV)/.dev-installed node_modules/.installed
	$(BIN)/python -m browser.testing tests/counting

wheels: $(WHEEL_TOOLS)/.installed
	$(WHEEL_TOOLS)/bin/python -m wheels

# Each tries what `make wheels` left in dist/. docs/install.md says what they need.
check-windows check-arm check-pythons: check-%: $(VENV)/.installed
	wheels/checks/$*.sh

check-workflow: build/actionlint/bin/actionlint
	PATH="$(abspath $(<D)):$$PATH" actionlint

build/actionlint/bin/actionlint:
	micromamba create --yes --quiet --prefix "$(abspath build/actionlint)" -c conda-forge actionlint shellcheck

build/geckodriver/bin/geckodriver:
	micromamba create --yes --quiet --prefix "$(abspath build/geckodriver)" -c conda-forge geckodriver

$(WHEEL_TOOLS)/.installed: wheels/requirements.txt constraints.txt
	$(PYTHON) -m venv $(WHEEL_TOOLS)
	$(WHEEL_TOOLS)/bin/python -m pip install --quiet -c constraints.txt -r $<
	@touch $@

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: $(VENV)/pyvenv.cfg $(BUILD_INPUTS)
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	@$(BIN)/python -m compileall -q src
	@touch $@

$(VENV)/.dev-installed: $(VENV)/pyvenv.cfg $(BUILD_INPUTS)
	$(BIN)/python -m pip install --quiet -c constraints.txt -e ".[dev]"
	@$(BIN)/python -m compileall -q src
	@touch $@ $(VENV)/.installed

$(VENV)/.fit-installed: $(VENV)/.dev-installed
	$(BIN)/python -m pip install --quiet -c constraints.txt jax
	@touch $@

$(VENV)/.site-installed: $(VENV)/.installed
	$(BIN)/python -m pip install --quiet -c constraints.txt ziglang
	@touch $@

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@
