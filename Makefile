PYTHON ?= python3
BIN := .venv/bin

.PHONY: decisions site serve test check

decisions: .venv/ready
	$(BIN)/whydocs decisions --strict

# The manual and the project's own decisions, through the plugin, into _site/.
site: .venv/ready
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs build --strict

serve: .venv/ready
	NO_MKDOCS_2_WARNING=1 $(BIN)/mkdocs serve

test: .venv/ready
	$(BIN)/pytest --numprocesses auto --dist loadfile

check: .venv/ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/whydocs decisions --strict --check

.venv/ready: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --requirement requirements-dev.txt --editable .
	touch $@
