PYTHON ?= python3
BIN := .venv/bin

.PHONY: match test lint

match: .venv/installed
	$(BIN)/soccer match swarm coach --html match.html --force

test: .venv/installed-for-tests
	$(BIN)/pytest

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

.venv/installed: setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --editable '.[cluster,learning,test,dev]'
	touch $@
