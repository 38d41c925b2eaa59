# `make install` and `make uninstall` honour PREFIX and DESTDIR. `make deb` packages the same files.
PREFIX ?= /usr/local
INSTALL ?= install
INSTALL_ROOT = $(DESTDIR)$(PREFIX)

.PHONY: install install-data uninstall deb
install: $(PROGRAM) install-data
	$(INSTALL) -D -m 755 $(PROGRAM) "$(INSTALL_ROOT)/bin/cudafit"

install-data:
	$(INSTALL) -D -m 644 docs/cudafit.1 "$(INSTALL_ROOT)/share/man/man1/cudafit.1"
	$(INSTALL) -D -m 644 scripts/cudafit.bash "$(INSTALL_ROOT)/share/bash-completion/completions/cudafit"
	$(INSTALL) -D -m 644 -t "$(INSTALL_ROOT)/share/doc/cudafit" LICENSE README.md
	$(INSTALL) -D -m 644 -t "$(INSTALL_ROOT)/share/doc/cudafit/docs" $(wildcard docs/*.md)
	$(INSTALL) -D -m 644 -t "$(INSTALL_ROOT)/share/doc/cudafit/docs/schemas" $(wildcard docs/schemas/*.json)
	$(INSTALL) -D -m 644 -t "$(INSTALL_ROOT)/share/doc/cudafit/policies" $(wildcard policies/*.yaml)

uninstall:
	rm -f "$(INSTALL_ROOT)/bin/cudafit" "$(INSTALL_ROOT)/share/man/man1/cudafit.1" \
		"$(INSTALL_ROOT)/share/bash-completion/completions/cudafit"
	rm -rf "$(INSTALL_ROOT)/share/doc/cudafit"

deb: $(PROGRAM)
	@rm -rf $(BUILD)/deb
	@umask 022 && $(MAKE) --silent install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/cudafit
	@scripts/make-deb $(VERSION) $(BUILD)/deb $(BUILD)
