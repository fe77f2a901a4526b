PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --constraint requirements.lock
RANGES := requirements.txt requirements-speech.txt requirements-dev.txt

.PHONY: run test lint messages benchmarks lock

run: .venv/run-ready
	@$(BIN)/sense-study serve $(ARGS)

test: .venv/test-ready
	$(BIN)/pytest $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

messages: .venv/test-ready
	$(BIN)/python -m harness.catalogues

# A peer that does not install is skipped by its benchmark.
benchmarks: .venv/test-ready
	-$(INSTALL) --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ARGS)

# Changes only what the ranges force. ARGS=--upgrade takes the newest of everything.
lock: $(BIN)/uv
	$(BIN)/uv pip compile $(RANGES) --constraint .ci/lock-limits.txt --output-file requirements.lock \
		--universal --python-version 3.11 --fork-strategy fewest \
		--quiet --no-annotate --custom-compile-command "make lock" $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("sense-study needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

$(BIN)/uv: | $(BIN)/pip
	$(INSTALL) --quiet uv

.venv/run-ready: requirements.txt requirements.lock pyproject.toml | $(BIN)/pip
	@echo "Installing the Python packages into .venv. The first time takes a few minutes."
	$(INSTALL) --editable .
	@touch $@

.venv/test-ready: .venv/run-ready $(RANGES)
	$(INSTALL) --quiet $(addprefix -r ,$(RANGES))
	@touch $@
