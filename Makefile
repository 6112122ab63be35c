PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test models
.DELETE_ON_ERROR:
.SECONDARY:

demo: .venv/base
	$(BIN)/factloom extract examples/hotel_faq.csv --format table

test: .venv/dev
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

# Rebuild the shipped models from the data, as docs/training.md describes. Run it again to resume.
SHARED ?= ../shared
PUBLIC = $(SHARED)/qa-facts/train.jsonl
FIRST = $(PUBLIC) build/round-1.jsonl labels/chats.jsonl labels/kinds.jsonl
SECOND = $(PUBLIC) build/round-1.jsonl build/round-2.jsonl labels/chats.jsonl labels/kinds.jsonl labels/mixed.jsonl
THIRD = build/round-3.jsonl labels/mixed-2.jsonl
TRAIN = $(BIN)/factloom train -o $(@D)

models: build/default/model.json build/fast/model.json
	rm -rf src/factloom/models/default src/factloom/models/fast
	cp -r $(^D) src/factloom/models/

build/round-%.jsonl: labels/round-%.tsv | .venv/dev
	mkdir -p build
	$(BIN)/python labels/join.py $< $(SHARED)/qa-facts/unlabelled.jsonl.gz > $@

build/first/model.json: | $(FIRST)
	$(TRAIN) $(FIRST) --encoder sentence-transformers/all-MiniLM-L12-v2 --epochs 2

build/second/model.json: | build/first/model.json $(SECOND)
	$(TRAIN) $(SECOND) --model build/first --epochs 3 --learning-rate 2e-4 --size 0.6 --seed 1

build/fast/model.json: | build/second/model.json
	$(TRAIN) $(SECOND) --model build/second --epochs 2 --learning-rate 2e-4 --size 0.42 --seed 2

# The labels that the model has not yet seen are given twice.
build/default/model.json: | build/second/model.json $(THIRD)
	$(TRAIN) $(SECOND) $(THIRD) $(THIRD) --model build/second --epochs 1 --learning-rate 1.2e-4 --seed 3
