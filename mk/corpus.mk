# `make corpus` checks cudafit on real software; see tests/corpus/README.md. It is too big for CI.
PYTHON ?= python3

.PHONY: corpus
corpus: $(PROGRAM)
	$(PYTHON) tests/corpus/corpus.py --cudafit $(PROGRAM) $(CORPUS_FLAGS)
