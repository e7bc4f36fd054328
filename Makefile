PYTHON ?= python3
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: report test test-all benchmark peer coverage expert networks

report: .venv/.installed
	$(BIN)/simcore report

test: .venv/.installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --dist loadgroup -m "not slow"

test-all: test
	$(BIN)/pytest -n auto --dist loadgroup -m slow

benchmark: .venv/.installed-benchmark
	$(BIN)/python -m benchmarks.speed

peer: .venv/.installed-benchmark
	$(BIN)/python -m benchmarks.peer

coverage: .venv/.installed
	$(BIN)/python -m benchmarks.coverage

expert: .venv/.installed
	$(BIN)/python -m benchmarks.expert
	$(BIN)/python -m benchmarks.expert_appraisal

networks: .venv/.installed
	$(BIN)/python -m benchmarks.networks

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('simcore needs Python 3.11 or later: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(INSTALL) --editable ".[tune]"
	touch $@

.venv/.installed-%: .venv/.installed
	$(INSTALL) --group $*
	touch $@
