# A stand-in for libcuda and NVML, so that the tests of `host` and `verify` need no GPU. It takes none of CFLAGS:
# like the real driver, it is never built with a sanitizer.
FAKE_DRIVER := $(BUILD)/tests/fake-driver/libfake.so

$(FAKE_DRIVER): tests/fake-driver/driver.c
	@mkdir -p $(@D)
	$(Q)$(CC) -std=gnu11 -D_GNU_SOURCE $(WARNINGS) $(if $(WERROR),-Werror) -shared -fPIC -o $@ $<

test-machine test-verify: $(FAKE_DRIVER)
