PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-oldest lint

demo: .venv/installed
	$(BIN)/dial2msa translate "مش عارف اعمل ايه"

test: .venv/installed
	$(BIN)/pytest -q -n 2 --dist loadfile

# The second install adds the test tools, and keeps the versions that the first chose.
test-oldest: .venv/installed
	$(BIN)/uv venv -q --clear --python $(PYTHON) .venv/oldest
	$(BIN)/uv pip install -q --python .venv/oldest --resolution lowest-direct \
		-e '.[archives,dask,excel,parse,plot,serve]'
	$(BIN)/uv pip install -q --python .venv/oldest -e '.[test]'
	.venv/oldest/bin/pytest -q -n 2 --dist loadfile

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q uv
	$(BIN)/uv pip install -q --python $(BIN)/python -e '.[dev]'
	touch $@
