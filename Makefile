PYTHON ?= python3
BIN := .venv/bin

.PHONY: book test lint serve lab pdf

book: .venv/.ready
	$(BIN)/coursebook build

test: .venv/.ready
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist loadscope --nbval-lax tests chapters solutions

lint: .venv/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/coursebook lint

pdf: book
	$(BIN)/coursebook pdf

serve: book
	$(BIN)/python -m http.server 8000 --bind 127.0.0.1 --directory _build/html

lab: .venv/.lab-ready
	$(BIN)/jupyter lab

.venv/.ready: pyproject.toml requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@

.venv/.lab-ready: .venv/.ready
	$(BIN)/python -m pip install --quiet --editable ".[lab]"
	touch $@
