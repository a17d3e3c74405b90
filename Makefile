PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: install run test test-slow test-slurm test-install lint bench

install: $(READY)

$(READY): pyproject.toml constraints.txt
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

run: $(READY)
	$(BIN)/srnc-exp -m experiment=quickstart

test: $(READY)
	$(BIN)/pytest --quiet --numprocesses 2

test-slow: $(READY)
	$(BIN)/pytest --quiet --numprocesses 2 -m slow

test-slurm: $(READY)
	$(BIN)/pytest --quiet -m slurm

test-install: $(READY)
	$(BIN)/pytest --quiet -m install

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python -m scripts.bench $(ARGS)
