PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test browser models
.DELETE_ON_ERROR:
.SECONDARY:

demo: .venv/base
	$(BIN)/factloom extract examples/hotel_faq.csv --format table

test: .venv/dev .venv/parser browser
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest

.venv/base: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/base constraints.txt
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

# spaCy's English model: from conda-forge where a conda is at hand, else from its makers' releases.
CONDA = $(shell command -v micromamba || command -v conda)
.venv/parser: .venv/dev
ifneq ($(CONDA),)
	rm -rf .venv/conda
	$(CONDA) create --yes --quiet --no-deps --prefix $(CURDIR)/.venv/conda -c conda-forge spacy-model-en_core_web_sm=3.8
	find .venv/conda -type d -name 'en_core_web_sm*' -prune -exec cp -r {} .venv/lib/python3*/site-packages \;
else
	$(BIN)/python -m spacy download en_core_web_sm
endif
	touch $@

# The review page's tests drive Chromium, and skip where there is none.
AS_ROOT = $(if $(filter 0,$(shell id -u)),,sudo -n)
browser:
	@command -v chromium > /dev/null \
	|| { $(AS_ROOT) apt-get update -qq && $(AS_ROOT) apt-get install -qq --no-install-recommends chromium > /dev/null; } \
	|| echo "Chromium could not be installed. Put chromium on the PATH to run the browser tests."

# Rebuild the shipped models from the data, as docs/training.md describes. Run it again to resume.
SHARED ?= ../shared
PUBLIC = $(SHARED)/qa-facts/train.jsonl
FIRST = $(PUBLIC) build/round-1.jsonl labels/chats.jsonl labels/kinds.jsonl
SECOND = $(PUBLIC) build/round-1.jsonl build/round-2.jsonl labels/chats.jsonl labels/kinds.jsonl labels/mixed.jsonl
THIRD = build/round-3.jsonl labels/mixed-2.jsonl
PROSE = build/prose.jsonl labels/prose.jsonl
TRAIN = $(BIN)/factloom train -o $(@D)

models: build/default/model.json build/fast/model.json build/prose/model.json
	rm -rf $(^D:build/%=src/factloom/models/%)
	cp -r $(^D) src/factloom/models/

build/%.jsonl: labels/%.tsv | .venv/dev
	mkdir -p build
	$(BIN)/python labels/join.py $< $(SHARED) > $@

build/first/model.json: | $(FIRST)
	$(TRAIN) $(FIRST) --encoder sentence-transformers/all-MiniLM-L12-v2 --epochs 2

build/second/model.json: | build/first/model.json $(SECOND)
	$(TRAIN) $(SECOND) --model build/first --epochs 3 --learning-rate 2e-4 --size 0.6 --seed 1

build/fast/model.json: | build/second/model.json
	$(TRAIN) $(SECOND) --model build/second --epochs 2 --learning-rate 2e-4 --size 0.42 --seed 2

# The labels that the model has not yet seen are given twice.
build/default/model.json: | build/second/model.json $(THIRD)
	$(TRAIN) $(SECOND) $(THIRD) $(THIRD) --model build/second --epochs 1 --learning-rate 1.2e-4 --seed 3

build/public-prose.jsonl: | .venv/dev
	mkdir -p build
	$(BIN)/python labels/public_prose.py $(SHARED)/data > $@

build/syntax/model.json: | build/default/model.json build/public-prose.jsonl
	$(TRAIN) build/public-prose.jsonl --model build/default --epochs 1 --learning-rate 2e-4 --size 0.75 --seed 4

build/prose-first/model.json: | build/syntax/model.json $(PROSE)
	$(TRAIN) $(PROSE) --model build/syntax --epochs 4 --learning-rate 2.5e-4 --size 0.6 --seed 5

build/prose/model.json: | build/prose-first/model.json
	$(TRAIN) $(PROSE) --model build/prose-first --epochs 5 --learning-rate 2.5e-4 --size 0.78 --seed 6
