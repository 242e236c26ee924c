# Each target sets up what it needs in .venv. `make run ARGS="join friday"` passes arguments on.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint bench chaos simulate docs messages screenshot

run: .venv/run.done
	@$(BIN)/python cheat.py $(ARGS)

test: .venv/dev.done tests/rules/node_modules
	$(BIN)/python -m pytest --numprocesses auto --dist worksteal $(ARGS)

lint: .venv/dev.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench.done
	$(BIN)/python -m tests.bench $(ARGS)

chaos: .venv/dev.done
	$(BIN)/python -m tests.support.chaos $(ARGS)

simulate: .venv/dev.done
	$(BIN)/python -m tests.simulator $(ARGS)

docs: .venv/run.done
	$(BIN)/python -m tools.rules

messages: .venv/run.done
	$(BIN)/python -m tools.messages $(ARGS)

screenshot: .venv/dev.done
	$(BIN)/python -m tools.screenshot

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cheat needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/run.done: requirements.txt | $(BIN)/pip
	$(PIP) -r $<
	@touch $@

.venv/dev.done: requirements-dev.txt .venv/run.done
	$(PIP) -r $<
	@touch $@

.venv/bench.done: tests/bench/requirements.txt .venv/dev.done
	$(PIP) -r $<
	@touch $@

# Without Node, the tests that need targaryen say so and are skipped.
tests/rules/node_modules: tests/rules/package.json
	@if command -v npm >/dev/null; then \
		npm install --silent --no-package-lock --no-audit --no-fund --prefix tests/rules && touch $@; \
	fi
