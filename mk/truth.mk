# `make truth SUITE=...` holds verdicts against real runs; see tests/truth/README.md. It is too big for CI.
PYTHON ?= python3
SUITE ?= start

.PHONY: truth
truth: $(PROGRAM)
	$(PYTHON) tests/truth/truth.py $(SUITE) --cudafit $(PROGRAM) $(TRUTH_FLAGS)
