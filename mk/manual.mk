# docs/cudafit.1 is committed, so that a cross build can install it. A test checks that it is current.
.PHONY: manual
manual: $(PROGRAM)
	scripts/manual-page $(RUN) $(PROGRAM) > $(BUILD)/cudafit.1
	cp $(BUILD)/cudafit.1 docs/cudafit.1
