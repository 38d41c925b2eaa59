#include "support/distro.h"

#include "base/path.h"
#include "support/packages.h"

const char *system_library_folder(const struct recipe *recipe)
{
	return test_printf("/usr/lib/%s", cpu_triplet(recipe->cpu));
}

void install_library_from(struct recipe *recipe, const char *folder, const char *name, struct elf_wish wish)
{
	wish.cpu = recipe->cpu;
	recipe_file(recipe, test_printf("%s/%s", folder, name), elf_from_wish(&wish));
	if (wish.soname && !string_equal(wish.soname, name))
		recipe_link(recipe, test_printf("%s/%s", folder, wish.soname), name);
}

/* "GLIBC_2.17 GLIBC_2.18 ..." */
static const char *version_series(const char *prefix, unsigned first, unsigned last)
{
	auto_text struct text series = {0};

	for (unsigned number = first; number <= last; number++)
		text_printf(&series, "%s%u ", prefix, number);
	return bytes_take(&series).data;
}

static void install_glibc(struct recipe *recipe)
{
	static const char *const parts[] = {"libm.so.6", "libdl.so.2", "libpthread.so.0", "librt.so.1", "libutil.so.1"};
	const char *folder = system_library_folder(recipe);
	const char *triplet = cpu_triplet(recipe->cpu);
	const char *interpreter = glibc_interpreter(recipe->cpu);
	const char *loader = path_name(interpreter);
	const char *versions = version_series("GLIBC_2.", 17, 35);

	install_library(recipe, folder, loader, .soname = loader);
	recipe_link(recipe, test_printf("/usr%s", interpreter), test_printf("/lib/%s/%s", triplet, loader));
	install_library(recipe, folder, "libc.so.6", .soname = "libc.so.6", .needed = loader,
			.version_definitions = versions);
	array_each(part, parts)
		install_library(recipe, folder, *part, .soname = *part, .needed = "libc.so.6",
				.version_definitions = versions);
	recipe_text(recipe, "/etc/ld.so.conf", "include /etc/ld.so.conf.d/*.conf\n\n");
	recipe_text(recipe, "/etc/ld.so.conf.d/libc.conf", "/usr/local/lib\n");
	recipe_text(recipe, test_printf("/etc/ld.so.conf.d/%s.conf", triplet),
		    test_printf("# Multiarch\n/usr/local/lib/%s\n/lib/%s\n%s\n", triplet, triplet, folder));
	claim_for_dpkg(recipe, "libc6", "2.35-0ubuntu3");
}

struct recipe *debian_like(enum cpu cpu)
{
	static const char *const merged[] = {"bin", "sbin", "lib", "lib64"};
	struct recipe *recipe = recipe_new(cpu);
	const char *folder = system_library_folder(recipe);

	recipe_step(recipe, "ADD rootfs.tar /");
	array_each(name, merged) {
		recipe_folder(recipe, test_printf("/usr/%s", *name));
		recipe_link(recipe, test_printf("/%s", *name), test_printf("usr/%s", *name));
	}
	recipe_text(recipe, "/etc/debian_version", "bookworm/sid\n");
	recipe_text(recipe, "/usr/lib/os-release", "ID=ubuntu\nID_LIKE=debian\nVERSION_ID=\"22.04\"\n");
	recipe_link(recipe, "/etc/os-release", "../usr/lib/os-release");
	claim_for_dpkg(recipe, "base-files", "12ubuntu4");
	install_glibc(recipe);
	install_library(recipe, folder, "libgcc_s.so.1", .soname = "libgcc_s.so.1", .needed = "libc.so.6");
	claim_for_dpkg(recipe, "libgcc-s1", "12.3.0-1ubuntu1");
	install_library(recipe, folder, "libstdc++.so.6.0.30", .soname = "libstdc++.so.6",
			.needed = "libm.so.6 libc.so.6 libgcc_s.so.1",
			.version_definitions =
				test_printf("GLIBCXX_3.4 CXXABI_1.3 %s %s", version_series("GLIBCXX_3.4.", 1, 30),
					    version_series("CXXABI_1.3.", 1, 13)));
	claim_for_dpkg(recipe, "libstdc++6", "12.3.0-1ubuntu1");
	install_program(recipe, "/usr/bin/bash", .needed = "libc.so.6");
	recipe_link(recipe, "/usr/bin/sh", "bash");
	claim_for_dpkg(recipe, "bash", "5.1-6ubuntu1");
	install_program(recipe, "/usr/bin/env", .needed = "libc.so.6");
	claim_for_dpkg(recipe, "coreutils", "8.32-4.1ubuntu1");
	recipe_command(recipe, "/bin/bash");
	return recipe;
}

struct recipe *image_with(const char *path, struct bytes bytes)
{
	struct recipe *recipe = debian_like(CPU_AMD64);

	recipe_step(recipe, test_printf("COPY %s %s", path_name(path), path));
	recipe_file(recipe, path, bytes);
	return recipe;
}

void install_python(struct recipe *recipe)
{
	recipe_step(recipe, "RUN apt-get install -y python3 python-is-python3");
	install_program(recipe, "/usr/bin/python3.10", .needed = "libm.so.6 libc.so.6");
	recipe_link(recipe, "/usr/bin/python3", "python3.10");
	recipe_link(recipe, "/usr/bin/python", "python3");
	recipe_text(recipe, "/usr/lib/python3.10/os.py", "");
	recipe_folder(recipe, SITE_PACKAGES);
	claim_for_dpkg(recipe, "python3.10-minimal", "3.10.12-1");
}
