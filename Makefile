PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
READY := $(VENV)/.installed
PAGE_SCRIPTS := srnc_exp/report/dashboard/scripts

.PHONY: install run test test-slow test-slurm test-gpu test-install test-python lint bench tables

install: $(READY)

$(READY): pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	scripts/install $(BIN)/python
	touch $@

run: $(READY)
	$(BIN)/srnc-exp -m experiment=quickstart

test: $(READY)
	$(BIN)/pytest --quiet --numprocesses 2

test-slow: $(READY)
	$(BIN)/pytest --quiet --numprocesses 2 -m slow

test-slurm: $(READY)
	$(BIN)/pytest --quiet -m slurm

test-gpu: $(READY)
	$(BIN)/pytest --quiet -rs -m gpu tests/devices

test-install: $(READY)
	$(BIN)/pytest --quiet -m install

# The tests that depend most on Python's version: make test-python PYTHON=python3.14 VENV=.venv/3.14
test-python: $(READY)
	$(BIN)/pytest --quiet tests/commands tests/config/test_composer.py tests/release tests/store \
		tests/runs/test_pool.py tests/runs/test_single.py tests/runs/test_sweep.py tests/test_pipeline.py

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno lint --quiet $(PAGE_SCRIPTS)
	DENO_NO_UPDATE_CHECK=1 $(BIN)/deno fmt --check --quiet $(PAGE_SCRIPTS)

bench: $(READY)
	$(BIN)/python -m scripts.bench $(ARGS)

tables: $(READY)
	$(BIN)/python -m scripts.tables $(ARGS)
