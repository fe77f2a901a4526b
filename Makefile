PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint benchmarks

run: .venv/run-ready
	@$(BIN)/sense-study serve $(ARGS)

test: .venv/test-ready
	$(BIN)/pytest $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

benchmarks: .venv/test-ready
	$(BIN)/pip install --quiet -r benchmarks/requirements.txt
	$(BIN)/python -m benchmarks $(ARGS)

.venv/run-ready: requirements.txt pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("sense-study needs Python 3.11 or newer. Name one with: make PYTHON=python3.12")'
	@echo "Installing the Python packages into .venv. The first time takes a few minutes."
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --editable .
	@touch $@

.venv/test-ready: .venv/run-ready requirements-dev.txt requirements-speech.txt
	$(BIN)/pip install --quiet -r requirements.txt -r requirements-dev.txt -r requirements-speech.txt
	@touch $@
