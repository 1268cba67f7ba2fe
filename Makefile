PYTHON ?= python3
BIN := .venv/bin
OLDEST := "$(CURDIR)/_build/oldest/bin/python"

.PHONY: book test test-oldest lint serve lab pdf

book: .venv/.ready
	$(BIN)/coursebook build

# The browser tests read the built site.
test: book
	OMP_NUM_THREADS=1 $(BIN)/pytest -q -n auto --dist loadscope --nbval-lax tests chapters solutions

# The notebooks with nothing but the lessons' libraries, at the oldest versions that we claim.
test-oldest: .venv/.ready
	$(PYTHON) -m venv _build/oldest
	sed -n '/^$$/q; s/>=\(.*\)/~=\1.0/p' requirements.txt > _build/oldest/pins.txt
	$(OLDEST) -m pip install --quiet --requirement _build/oldest/pins.txt nbval pytest-xdist
	OMP_NUM_THREADS=1 $(OLDEST) -m pytest -q -n auto --dist loadscope --nbval-lax chapters solutions
	COLAB_PYTHON=$(OLDEST) $(BIN)/pytest -q tests/site/test_launching.py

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
