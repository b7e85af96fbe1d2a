PYTHON ?= python3
BIN := .venv/bin

.PHONY: match test lint

match: .venv/installed
	$(BIN)/soccer match swarm coach --html match.html --force

# The ROS tests need an rclpy, which their script finds or fetches. EMULATE=1 lets it use QEMU.
test: .venv/installed-for-tests
	$(BIN)/pytest --ignore test/ros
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
