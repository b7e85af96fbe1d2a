PYTHON ?= python3
OLDEST_PYTHON ?= $(PYTHON)
BIN := .venv/bin

.PHONY: match test test-core test-bringup test-sim test-brains test-whole test-ros test-lowest lint

match: .venv/installed
	$(BIN)/soccer match swarm coach --html match.html --force

test: test-ros test-core

# The parts are separate targets so that `make --jobs` can run them side by side.
test-core: test-sim test-brains test-bringup test-whole

test-bringup test-brains test-sim: .venv/installed-for-tests
	$(BIN)/pytest test/$(@:test-%=%)

test-whole: .venv/installed-for-tests
	$(BIN)/pytest test/test_*.py

# These need an rclpy, which their script finds or fetches. EMULATE=1 lets it use QEMU.
test-ros: .venv/installed-for-tests
	$(BIN)/python tools/ros_tests.py $(if $(EMULATE),--emulate)

# This installs the lowest versions that setup.py allows, of those that need no compiler on that Python.
test-lowest: .venv/installed-for-tests
	rm -rf .venv-lowest
	$(BIN)/uv venv --quiet --no-project --python $(OLDEST_PYTHON) .venv-lowest
	$(BIN)/uv pip install --quiet --python .venv-lowest --resolution lowest-direct \
		--only-binary matplotlib,numpy,scipy,zstandard --editable '.[learning]' 'pytest>=6.2.5'
	.venv-lowest/bin/python -m pytest test/test_dependencies.py

lint: .venv/installed-for-tests
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

.venv/installed: setup.py
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-for-tests: .venv/installed
	$(BIN)/pip install --quiet --editable '.[cluster,data,learning,video,test,dev]'
	touch $@
