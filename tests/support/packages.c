#include "support/packages.h"

#include <jansson.h>
#include <string.h>

static const char *relative_to(const char *folder, const char *path)
{
	const char *rest = string_after(path, test_printf("%s/", folder));

	if (!rest)
		test_abort("%s is claimed for a package in %s: start a step before the package's files", path, folder);
	return rest;
}

/* As a RECORD gives it: none for a link, a folder or an empty file. */
static const char *size_of(const struct recipe *recipe, const char *path)
{
	size_t size = 0;

	vec_each(item, &recipe->layers.items[recipe->layers.count - 1].items)
		if (string_equal(item->path, path))
			size = item->bytes.size;
	return size ? test_printf("%zu", size) : "";
}

void claim_for_wheel(struct recipe *recipe, const char *site, const char *name, const char *version)
{
	claim_for_wheel_requiring(recipe, site, name, version, "");
}

void claim_for_wheel_requiring(struct recipe *recipe, const char *site, const char *name, const char *version,
			       const char *requirements)
{
	struct strings lines = strings_split(test_arena(), requirements, "\n");
	const char *metadata = test_printf("Metadata-Version: 2.1\nName: %s\nVersion: %s\n", name, version);
	char *escaped = arena_string(test_arena(), name);
	auto_text struct text record = {0};

	for (char *dash = strchr(escaped, '-'); dash; dash = strchr(dash, '-'))
		*dash = '_';
	const char *info = test_printf("%s/%s-%s.dist-info", site, escaped, version);

	vec_each(line, &lines)
		if (**line)
			metadata = test_printf("%sRequires-Dist: %s\n", metadata, *line);
	recipe_text(recipe, test_printf("%s/METADATA", info), metadata);
	recipe_text(recipe, test_printf("%s/WHEEL", info),
		    test_printf("Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-manylinux2014_%s\n",
				recipe->cpu == CPU_ARM64 ? "aarch64" : "x86_64"));
	recipe_text(recipe, test_printf("%s/RECORD", info), "");
	vec_each(path, &recipe->unclaimed)
		text_printf(&record, "%s,,%s\r\n", relative_to(site, *path), size_of(recipe, *path));
	recipe_file(recipe, test_printf("%s/RECORD", info), bytes_take(&record));
	recipe->unclaimed = (struct strings){0};
}

void claim_for_dpkg(struct recipe *recipe, const char *name, const char *version)
{
	/* Debian's library packages are Multi-Arch, which puts the architecture in the list's name. */
	bool multi_arch = string_starts(name, "lib");
	const char *cpu = cpu_name(recipe->cpu);
	const char *list = test_printf("/.\n%s\n", strings_join(test_arena(), &recipe->unclaimed, "\n"));

	recipe->dpkg_status = test_printf(
		"%sPackage: %s\nStatus: install ok installed\nArchitecture: %s\n%sVersion: %s\nDescription: %s\n\n",
		recipe->dpkg_status, name, cpu, multi_arch ? "Multi-Arch: same\n" : "", version, name);
	recipe_text(recipe,
		    test_printf("/var/lib/dpkg/info/%s%s%s.list", name, multi_arch ? ":" : "", multi_arch ? cpu : ""),
		    list);
	recipe_text(recipe, "/var/lib/dpkg/status", recipe->dpkg_status);
	recipe->unclaimed = (struct strings){0};
}

void claim_for_conda(struct recipe *recipe, const char *prefix, const char *name, const char *version,
		     const char *build)
{
	json_t *files = json_array();

	vec_each(path, &recipe->unclaimed)
		json_array_append_new(files, json_string(relative_to(prefix, *path)));
	json_t *record = json_pack("{ss so ss ss ss}", "build", build, "files", files, "name", name, "subdir",
				   recipe->cpu == CPU_ARM64 ? "linux-aarch64" : "linux-64", "version", version);
	auto_free char *text = json_dumps(record, JSON_INDENT(2));

	json_decref(record);
	recipe_text(recipe, test_printf("%s/conda-meta/%s-%s-%s.json", prefix, name, version, build), text);
	recipe->unclaimed = (struct strings){0};
}
