PYTHON ?= python3
BIN := .venv/bin

.PHONY: match test test-core test-ros lint

match: .venv/installed
	$(BIN)/soccer match swarm coach --html match.html --force

test: test-core test-ros

test-core: .venv/installed-for-tests
	$(BIN)/pytest --ignore test/ros

# These need an rclpy, which their script finds or fetches. EMULATE=1 lets it use QEMU.
test-ros: .venv/installed-for-tests
	$(BIN)/python tools/ros_tests.py $(if $(EMULATE),--emulate)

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
