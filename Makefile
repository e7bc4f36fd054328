ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: report lint test test-all benchmark peer coverage expert networks pins check-pins

report: .venv/.installed
	$(BIN)/simcore report

lint: .venv/.installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test: lint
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

# Pins what pyproject.toml has gained and drops what it has lost. UPGRADE=--upgrade moves every pin to its newest.
pins: .venv/.installed-pins
	$(BIN)/uv pip compile pyproject.toml --universal --python-version 3.11 --all-extras $(UPGRADE) \
		--group test --group benchmark --group pins \
		--quiet --no-annotate --custom-compile-command "make pins" --output-file constraints.txt

check-pins: .venv/.installed-pins
	$(BIN)/python .github/pins.py

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c "import sys; (3, 11) <= sys.version_info < (3, 16) or sys.exit('simcore needs Python 3.11 to 3.15. Name one, as in: make PYTHON=python3.13')"
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet "pip>=25.1"
	$(INSTALL) --editable ".[tune]"
	touch $@

.venv/.installed-%: .venv/.installed
	$(INSTALL) --group $*
	touch $@
