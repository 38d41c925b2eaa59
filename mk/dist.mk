# `make dist` builds a self-contained tarball for each CPU in DIST_CPUS; `make dist-arm64` builds one.
# `make test-arm64` runs the tests for that CPU under qemu-user; TESTS narrows them, as in TESTS=test-policy.
# Each is built against its own copy of the distribution's packages, so nothing is installed and root is not needed.
DIST_CPUS ?= amd64 arm64
DIST_TRIPLET_amd64 := x86_64-linux-gnu
DIST_TRIPLET_arm64 := aarch64-linux-gnu
DIST_PACKAGES := libc6-dev libarchive-dev libyaml-dev libcurl4-openssl-dev libjansson-dev libzstd-dev liblz4-dev liblzma-dev \
	libssl-dev zlib1g-dev libicu-dev libisal-dev libsquashfuse-dev libfuse-dev check
DIST_GOALS := dist-amd64 dist-arm64
# The Jetson Nano's CPU: the oldest that the program must run on, and quicker to emulate than the default.
QEMU_AARCH64 ?= qemu-aarch64-static -cpu cortex-a57
TESTS ?= test

dist_work = $(abspath $(BUILD))/dist/$*
dist_root = $(dist_work)/sysroot/root
dist_tree = $(dist_work)/cudafit-$(VERSION)-linux-$*
dist_triplet = $(DIST_TRIPLET_$*)
dist_environment = PKG_CONFIG_PATH= PKG_CONFIG_SYSROOT_DIR=$(dist_root) \
	PKG_CONFIG_LIBDIR=$(dist_root)/usr/lib/$(dist_triplet)/pkgconfig:$(dist_root)/usr/share/pkgconfig
dist_settings = BUILD=$(dist_work) CC='$(dist_triplet)-gcc --sysroot=$(dist_root)' AR=$(dist_triplet)-ar \
	LDFLAGS='$(LDFLAGS) -Wl,-rpath-link,$(dist_root)/usr/lib/$(dist_triplet)'

.PHONY: dist $(DIST_GOALS) test-arm64
dist: $(DIST_CPUS:%=dist-%)

$(BUILD)/dist/%/sysroot/done: scripts/dist/fetch-sysroot mk/dist.mk
	@command -v $(dist_triplet)-gcc >/dev/null || \
		{ echo "Building for $* needs a compiler: apt-get install gcc-$(subst _,-,$(dist_triplet))" >&2; exit 1; }
	@scripts/dist/fetch-sysroot $* $(@D) $(DIST_PACKAGES)
	@touch $@

$(DIST_GOALS): dist-%: $(BUILD)/dist/%/sysroot/done
	@rm -rf $(dist_tree)
	@$(dist_environment) $(MAKE) --silent install $(dist_work)/launcher $(dist_settings) PREFIX= DESTDIR=$(dist_tree)
	@scripts/dist/bundle $(dist_triplet) $(dist_work)/sysroot $(dist_work)/launcher $(dist_tree)
	@tar -C $(dist_work) --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
		-czf $(BUILD)/$(notdir $(dist_tree)).tar.gz $(notdir $(dist_tree))
	@cd $(BUILD) && sha256sum $(notdir $(dist_tree)).tar.gz | tee $(notdir $(dist_tree)).tar.gz.sha256

test-arm64: test-%: $(BUILD)/dist/%/sysroot/done
	@command -v $(firstword $(QEMU_AARCH64)) >/dev/null || \
		{ echo "make $@ needs an emulator: apt-get install qemu-user-static" >&2; exit 1; }
	@$(dist_environment) $(MAKE) --no-print-directory $(TESTS) $(dist_settings) RUN='$(QEMU_AARCH64) -L $(dist_root)'

$(BUILD)/launcher: $(BUILD)/scripts/dist/launcher.o
	$(Q)$(CC) $(ALL_CFLAGS) -static -o $@ $<
