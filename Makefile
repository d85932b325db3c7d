# Each target first installs what it needs into .venv, once.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
NODE_BIN = tests/web/node_modules/.bin

.PHONY: demo test test-lowest lint bench tune train fuzz pictures clean

# With the extras that the README's examples need.
demo: $(VENV)/.has-images,pdf,window
	@$(BIN)/mstool generate expert --no-guess

# The tests start mstool hundreds of times, so it is compiled first, in case Python may not write bytecode itself.
test: $(VENV)/.has-test
	@$(BIN)/python -m compileall -q mstool
	$(BIN)/pytest -q -rs -n auto --maxprocesses 4 $(ARGS)

# The lowest version that pyproject.toml allows of each library, and then today's test tools beside them.
test-lowest: $(VENV)/.has-lowest
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/lowest
	$(BIN)/uv pip install --quiet --python build/lowest --resolution lowest-direct --only-binary :all: -r pyproject.toml --extra all
	$(BIN)/uv pip install --quiet --python build/lowest --editable '.[test]'
	build/lowest/bin/pytest -q -rs -n auto --maxprocesses 4 $(ARGS)

lint: $(VENV)/.has-lint $(NODE_BIN)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(NODE_BIN)/eslint --config tests/web/eslint.config.mjs mstool/formats/web
	$(NODE_BIN)/tsc --project tests/web

bench: $(VENV)/.has-bench
	$(BIN)/python -m benchmarks $(ARGS)

# Half an hour. For one minute: make fuzz ARGS=-max_total_time=60
fuzz: $(VENV)/.has-fuzz
	$(BIN)/python -m tests.fuzz -max_total_time=1800 $(ARGS)

pictures: $(VENV)/.has-test
	$(BIN)/python -m docs.pictures

tune: $(VENV)/.has-bench
	$(BIN)/python -m training.guessing $(ARGS)

train: $(VENV)/.has-train
	$(BIN)/python -m training.screenshots $(ARGS)

clean:
	rm -rf $(VENV) build dist .*_cache .hypothesis tests/web/node_modules

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "mstool needs Python 3.11 or later: try make PYTHON=python3.12")'
	@echo "Setting up $(VENV)" >&2
	@$(PYTHON) -m venv $(VENV) || { rm -f $@; exit 1; }

# The stamp .has-NAME stands for the extras NAME of pyproject.toml.
$(VENV)/.has-%: pyproject.toml | $(BIN)/python
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]' >&2
	@touch $@

$(NODE_BIN): tests/web/package.json
	@npm install --silent --no-package-lock --prefix tests/web
	@touch $@
