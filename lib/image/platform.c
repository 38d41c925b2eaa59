#include "image/platform.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "base/vec.h"

bool platform_parse(struct arena *arena, const char *text, struct platform *platform, struct error *error)
{
	char *lower = arena_string(arena, text);

	for (char *letter = lower; *letter; letter++)
		*letter = (char)tolower((unsigned char)*letter);
	struct strings parts = strings_split(arena, string_trim(lower), "/");

	if (parts.count == 1 || (parts.count == 2 && cpu_parse(parts.items[0]) != CPU_OTHER))
		parts = strings_split(arena, arena_printf(arena, "linux/%s", string_trim(lower)), "/");
	if (parts.count > 3 || strings_contain(&parts, "") || string_equal(parts.items[1], "linux"))
		return error_set(error, ERROR_USAGE, "\"%s\" is not a platform; write it like linux/arm64", text);
	*platform = (struct platform){parts.items[0], parts.items[1], parts.count == 3 ? parts.items[2] : NULL};
	return true;
}

struct platform platform_of_cpu(enum cpu cpu)
{
	return (struct platform){.os = "linux", .architecture = cpu == CPU_UNKNOWN ? NULL : cpu_name(cpu)};
}

/* The variant, or NULL where it is the one that goes without saying. */
static const char *special_variant(const struct platform *platform)
{
	enum cpu cpu = cpu_parse(platform->architecture);
	const char *baseline = cpu == CPU_ARM64 ? "v8" : cpu == CPU_AMD64 ? "v1" : NULL;

	return string_equal(platform->variant, baseline) ? NULL : platform->variant;
}

const char *platform_name(struct arena *arena, const struct platform *platform)
{
	const char *variant = special_variant(platform);

	return arena_printf(arena, "%s/%s%s%s", platform->os ? platform->os : "linux",
			    platform->architecture ? platform->architecture : "unknown", variant ? "/" : "",
			    variant ? variant : "");
}

static bool same_architecture(const char *left, const char *right)
{
	return cpu_parse(left) == CPU_OTHER ? strcasecmp(left, right) == 0 : cpu_parse(left) == cpu_parse(right);
}

unsigned platform_rank(const struct platform *offered, const struct platform *wanted)
{
	bool same_variant = string_equal(special_variant(offered), special_variant(wanted));

	if (offered->os && wanted->os && strcasecmp(offered->os, wanted->os) != 0)
		return 0;
	if (!offered->architecture)
		return 1;
	if (wanted->architecture && !same_architecture(offered->architecture, wanted->architecture))
		return 0;
	/* A baseline image runs on every later variant. */
	if (wanted->variant && !same_variant && special_variant(offered))
		return 0;
	return 2U + same_variant + (cpu_parse(offered->architecture) == cpu_of_this_machine() ? 2U : 0U);
}
