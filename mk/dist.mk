# `make dist` builds a self-contained tarball for each CPU in DIST_CPUS; `make dist-arm64` builds one.
# Each is built against its own copy of the distribution's packages, so nothing is installed and root is not needed.
DIST_CPUS ?= amd64 arm64
DIST_TRIPLET_amd64 := x86_64-linux-gnu
DIST_TRIPLET_arm64 := aarch64-linux-gnu
DIST_PACKAGES := libc6-dev libarchive-dev libyaml-dev libcurl4-openssl-dev libjansson-dev libzstd-dev liblz4-dev \
	libssl-dev zlib1g-dev libisal-dev libsquashfuse-dev libfuse-dev
DIST_GOALS := dist-amd64 dist-arm64

dist_work = $(abspath $(BUILD))/dist/$*
dist_root = $(dist_work)/sysroot/root
dist_tree = $(dist_work)/cudafit-$(VERSION)-linux-$*
dist_triplet = $(DIST_TRIPLET_$*)

.PHONY: dist $(DIST_GOALS)
dist: $(DIST_CPUS:%=dist-%)

$(BUILD)/dist/%/sysroot/done: scripts/dist/fetch-sysroot mk/dist.mk
	@command -v $(dist_triplet)-gcc >/dev/null || \
		{ echo "make dist-$* needs a compiler: apt-get install gcc-$(subst _,-,$(dist_triplet))" >&2; exit 1; }
	@scripts/dist/fetch-sysroot $* $(@D) $(DIST_PACKAGES)
	@touch $@

$(DIST_GOALS): dist-%: $(BUILD)/dist/%/sysroot/done
	@rm -rf $(dist_tree)
	@PKG_CONFIG_PATH= PKG_CONFIG_SYSROOT_DIR=$(dist_root) \
		PKG_CONFIG_LIBDIR=$(dist_root)/usr/lib/$(dist_triplet)/pkgconfig:$(dist_root)/usr/share/pkgconfig \
		$(MAKE) --silent install $(dist_work)/launcher BUILD=$(dist_work) PREFIX= DESTDIR=$(dist_tree) \
		CC='$(dist_triplet)-gcc --sysroot=$(dist_root)' AR=$(dist_triplet)-ar \
		LDFLAGS='$(LDFLAGS) -Wl,-rpath-link,$(dist_root)/usr/lib/$(dist_triplet)'
	@scripts/dist/bundle $(dist_triplet) $(dist_work)/sysroot $(dist_work)/launcher $(dist_tree)
	@tar -C $(dist_work) --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go-w,a+rX \
		-czf $(BUILD)/$(notdir $(dist_tree)).tar.gz $(notdir $(dist_tree))
	@cd $(BUILD) && sha256sum $(notdir $(dist_tree)).tar.gz | tee $(notdir $(dist_tree)).tar.gz.sha256

$(BUILD)/launcher: $(BUILD)/scripts/dist/launcher.o
	@$(CC) $(ALL_CFLAGS) -static -o $@ $<
