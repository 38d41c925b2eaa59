# `make lint` runs every check on the source. FILES narrows format and tidy.
FILES ?= $(shell find cmd lib tests -name '*.[ch]')
TIDY_STAMPS = $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(FILES)))

.PHONY: format format-check tidy
format:
	@clang-format -i $(FILES)

format-check:
	@clang-format --dry-run --Werror $(FILES)

tidy: $(TIDY_STAMPS)

$(BUILD)/tidy/%.ok: %.c $(BUILD)/%.o .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(ALL_CPPFLAGS) -Itests -fno-caret-diagnostics
	@touch $@
