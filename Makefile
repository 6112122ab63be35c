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
FIRST_LABELS = $(SHARED)/qa-facts/train.jsonl build/round-1.jsonl labels/chats.jsonl labels/kinds.jsonl
ALL_LABELS = $(SHARED)/qa-facts/train.jsonl build/round-1.jsonl build/round-2.jsonl \
	labels/chats.jsonl labels/kinds.jsonl labels/mixed.jsonl
TRAIN = $(BIN)/factloom train -o $(@D) --learning-rate 2e-4

models: build/default/model.json build/fast/model.json
	rm -rf src/factloom/models/default src/factloom/models/fast
	cp -r $(^D) src/factloom/models/

build/round-%.jsonl: labels/round-%.tsv | .venv/dev
	mkdir -p build
	$(BIN)/python labels/join.py $< $(SHARED)/qa-facts/unlabelled.jsonl.gz > $@

build/first/model.json: | $(FIRST_LABELS)
	$(TRAIN) $(FIRST_LABELS) --encoder sentence-transformers/all-MiniLM-L12-v2 --epochs 2

build/default/model.json: | build/first/model.json $(ALL_LABELS)
	$(TRAIN) $(ALL_LABELS) --model build/first --epochs 3 --size 0.6 --seed 1

build/fast/model.json: | build/default/model.json
	$(TRAIN) $(ALL_LABELS) --model build/default --epochs 2 --size 0.5 --seed 2
