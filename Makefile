# Each target sets up what it needs in .venv. `make run ARGS="join friday"` passes arguments on.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --prefer-binary --disable-pip-version-check
# pip would compile each file in turn. This uses every core, and skips the libraries' own tests.
COMPILE := $(BIN)/python -m compileall -qq -j 0 -x '/(tests|SelfTest)/' .venv/lib
# Setting up prints one line, since this empties itself when it is first used.
ANNOUNCE = echo "Setting Cheat up in .venv. This happens once, and can take a minute or two." >&2 $(eval ANNOUNCE :=)
# A command's output is shown only if it fails.
LOGGED = >$@.log 2>&1 || { cat $@.log >&2; false; }
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test lint bench chaos simulate overload emulator wheels docs messages screenshot

run: .venv/run.done .venv/web.tried
	@$(BIN)/python cheat.py $(ARGS)

test: .venv/dev.done tests/rules/node_modules .venv/web-home.done
	$(BIN)/python -m pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/dev.done tests/web/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.page_types
	npm run --silent --prefix tests/web lint

bench: .venv/bench.done .venv/web-home.done
	$(BIN)/python -m tests.bench $(ARGS)

chaos: .venv/dev.done
	$(BIN)/python -m tests.support.chaos $(ARGS)

simulate: .venv/dev.done
	$(BIN)/python -m tests.simulator $(ARGS)

overload: .venv/dev.done
	$(BIN)/python -m pytest --capture=no tests/trials/overload.py $(ARGS)

emulator: .venv/dev.done .venv/web-home.done tests/trials/node_modules
	$(BIN)/python -m pytest tests/trials/auth_emulator.py tests/trials/deploy.py $(ARGS)

wheels: .venv/dev.done
	$(BIN)/python -m tools.wheels

docs: .venv/run.done
	$(BIN)/python -m tools.rules

messages: .venv/run.done
	$(BIN)/python -m tools.messages $(ARGS)

screenshot: .venv/dev.done
	$(BIN)/python -m tools.screenshot

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Cheat needs Python 3.11 or later.")'
	@$(ANNOUNCE)
	@$(PYTHON) -m venv .venv || { echo "On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }

.venv/run.done: requirements.txt | $(BIN)/pip
	@$(ANNOUNCE)
	@$(PIP) --no-compile -r $< $(LOGGED)
	@$(COMPILE)
	@touch $@

# The page for browsers is a bonus. This is tried once, and the game starts whatever comes of it.
.venv/web.tried: client/web/site/runtime.py client/web/site/precompile.py | .venv/run.done
	@$(ANNOUNCE)
	@touch $@
	@if command -v npm >/dev/null; then $(BIN)/python cheat.py web setup $(LOGGED) || true; fi

# A copy of the page's runtime for the tests. Without Node, those that need it are skipped.
.venv/web-home.done: client/web/site/runtime.py client/web/site/precompile.py | .venv/run.done
	@if command -v npm >/dev/null; then \
		CHEAT_HOME=.venv/web-home $(BIN)/python cheat.py web setup && touch $@; \
	fi

.venv/dev.done: requirements-dev.txt .venv/run.done
	$(PIP) --quiet --no-compile -r $<
	@touch $@

.venv/bench.done: tests/bench/requirements.txt .venv/dev.done
	$(PIP) --quiet -r $<
	@touch $@

# Without Node, the tests that need targaryen say so and are skipped.
tests/rules/node_modules: tests/rules/package.json
	@if command -v npm >/dev/null; then \
		npm install --silent --no-package-lock --no-audit --no-fund --prefix tests/rules && touch $@; \
	fi

tests/web/node_modules: tests/web/package.json
	npm install --silent --ignore-scripts --no-package-lock --no-audit --no-fund --prefix tests/web
	@touch $@

tests/trials/node_modules: tests/trials/package.json
	npm install --ignore-scripts --no-package-lock --no-audit --no-fund --prefix tests/trials
	@touch $@
