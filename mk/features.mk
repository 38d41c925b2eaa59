# What tests for an optional library is compiled again when WITH_ISAL or WITH_SQUASHFS changes, or the library arrives.
FEATURE_SOURCES := $(shell grep -lE 'HAVE_(ISAL|SQUASHFS)' $(wildcard lib/*/*.c cmd/*.c tests/*/*.c))

$(call objects,$(FEATURE_SOURCES)): $(BUILD)/features

.PHONY: always
$(BUILD)/features: always
	@mkdir -p $(@D)
	@echo $(filter -DHAVE_%,$(FEATURES)) | cmp -s - $@ || echo $(filter -DHAVE_%,$(FEATURES)) > $@
