/* Archives, flat tars, folders, wheels, lone files and saved inventories. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/archives.h"
#include "support/elf_writer.h"
#include "support/loading.h"
#include "support/modules.h"
#include "support/run.h"
#include "support/scratch.h"
#include "support/suite.h"

static const char *as_file(struct bytes bytes)
{
	return scratch_file("no-telling-name", bytes);
}

START_TEST(every_kind_of_archive_reads_alike)
{
	struct bytes archive = saved_archive(sample_recipe(CPU_AMD64), (enum save_style)_i);

	assert_sample(must_load(as_file(archive)), SOURCE_ARCHIVE);
	assert_sample(must_load(as_file(bytes_gzip(archive))), SOURCE_ARCHIVE);
	assert_sample(must_load(piped(archive)), SOURCE_ARCHIVE);
	assert_sample(must_load(piped(bytes_zstd(archive))), SOURCE_ARCHIVE);
	assert_sample(must_load(test_printf("docker-archive:%s:app:v1", as_file(archive))), SOURCE_ARCHIVE);
	assert_sample(must_load(test_printf("oci-archive:%s:@0", as_file(archive))), SOURCE_ARCHIVE);
	must_fail(ERROR_NOT_FOUND, "app:v1", test_printf("%s:other", as_file(archive)));
}
END_TEST

static struct recipe *tiny_recipe(void)
{
	struct recipe *recipe = recipe_new(CPU_AMD64);

	for (int i = 0; i < 3; i++) {
		recipe_step(recipe, test_printf("step %d", i));
		recipe_text(recipe, "/file", i == 1 ? "the middle layer" : "top");
	}
	return recipe;
}

START_TEST(a_repeated_layer_is_applied_each_time)
{
	struct bytes archive = saved_archive(tiny_recipe(), (enum save_style)_i);

	for (int pipe = 0; pipe < 2; pipe++) {
		const struct node *file = inventory_find(must_load(pipe ? piped(archive) : as_file(archive)), "/file");

		ck_assert_uint_eq(file->layer, 2);
		ck_assert_uint_eq(file->content->size, strlen("top"));
	}
}
END_TEST

START_TEST(an_archive_cut_anywhere_never_loads)
{
	struct bytes archive = saved_archive(tiny_recipe(), (enum save_style)_i);
	const char *folder = scratch_folder();

	for (size_t size = 0; size < archive.size; size += size % 512 ? 411 : 101) {
		struct bytes cut = {archive.data, size};

		ck_assert_msg(!loading_try((struct loading){scratch_write(folder, "cut", cut)})->inventory, "at %zu",
			      size);
		ck_assert_msg(!loading_try((struct loading){piped(cut)})->inventory, "piped, at %zu", size);
	}
}
END_TEST

START_TEST(a_changed_byte_in_an_archive_is_caught)
{
	static const char *const marks[] = {"the middle layer", "step 1"};

	array_each(mark, marks) {
		struct bytes archive = saved_archive(tiny_recipe(), (enum save_style)_i);

		*(char *)memmem(archive.data, archive.size, *mark, strlen(*mark)) ^= 1;
		must_fail(ERROR_DAMAGED, "digest mismatch", as_file(archive));
		must_fail(ERROR_DAMAGED, "digest mismatch", piped(archive));
	}
}
END_TEST

START_TEST(layers_without_a_manifest_are_not_a_flat_tar)
{
	struct pack *pack = pack_new(PACK_PAX);

	pack_file(pack, "0123/layer.tar", recipe_layer_tar(tiny_recipe(), 0));
	struct bytes archive = pack_finish(pack);

	must_fail(ERROR_DAMAGED, "no readable manifest", as_file(archive));
	must_fail(ERROR_DAMAGED, "no readable manifest", piped(archive));
}
END_TEST

START_TEST(a_flat_tar_may_hold_names_that_an_archive_would)
{
	static const enum pack_format formats[] = {PACK_PAX, PACK_TAR_XZ, PACK_TAR_BZIP2};
	struct pack *pack = pack_new(formats[_i]);

	pack_file(pack, "manifest.json", bytes_of("{\"name\": \"a web app\"}"));
	pack_file(pack, "data.tar.gz", bytes_gzip(bytes_of("not a tar")));
	pack_file(pack, "odd.tar", elf_library(.soname = "odd"));
	pack_file(pack, "./usr/lib/libx.so", elf_library(.soname = "libx.so"));
	struct bytes tar = pack_finish(pack);

	for (int pipe = 0; pipe < 2; pipe++) {
		const struct inventory *inventory = must_load(pipe ? piped(tar) : as_file(tar));

		ck_assert_int_eq(inventory->image.source, SOURCE_TAR);
		ck_assert(!inventory->image.config.present);
		ck_assert_str_eq(node_binary(inventory_find(inventory, "/odd.tar"))->soname, "odd");
		ck_assert_uint_eq(inventory->binaries.count, 2);
	}
	ck_assert_ptr_null(loading_try((struct loading){test_printf("oci-archive:%s", as_file(tar))})->inventory);
}
END_TEST

START_TEST(a_flat_tar_cut_inside_a_skipped_file_fails)
{
	struct bytes tar = recipe_layer_tar(sample_recipe(CPU_AMD64), 1);

	assert_sample_files(must_load(as_file(tar)));
	must_fail(ERROR_DAMAGED, "cut short", as_file((struct bytes){tar.data, tar.size / 2}));
}
END_TEST

START_TEST(a_wheel_is_read_whole_or_not_at_all)
{
	struct pack *pack = pack_new(PACK_ZIP);

	pack_file(pack, "pkg/_k\xc3\xa9rnels.so", elf_library(.modules = module_for("12.4", "sm_86")));
	struct bytes wheel = pack_finish(pack);

	ck_assert_int_eq(must_load(as_file(wheel))->image.source, SOURCE_WHEEL);
	ck_assert_str_eq(must_load(as_file(wheel))->binaries.items[0].path, "/pkg/_k\xc3\xa9rnels.so");
	ck_assert_uint_eq(node_binary(must_load(piped(wheel))->binaries.items[0].node)->modules.count, 1);
	for (size_t size = 4; size < wheel.size; size += 97)
		must_fail(ERROR_DAMAGED, "cut short", as_file((struct bytes){wheel.data, size}));
}
END_TEST

START_TEST(a_lone_file_goes_under_its_base_name)
{
	struct bytes module = module_for("12.4", "sm_86"), packed = bytes_gzip(module);
	const char *path = scratch_file("a:b/kernels", module);

	ck_assert_str_eq(must_load(path)->binaries.items[0].path, "/kernels");
	ck_assert_int_eq(must_load(test_printf("file:%s", path))->image.source, SOURCE_FILE);
	ck_assert_uint_eq(must_load(piped(packed))->binaries.count, 1);
	must_fail(ERROR_DAMAGED, "cut short", piped((struct bytes){packed.data, packed.size - 1}));
}
END_TEST

START_TEST(other_input_gets_a_clear_refusal)
{
	must_fail(ERROR_UNSUPPORTED, "not an image archive", as_file(bytes_of("FROM debian\n")));
	must_fail(ERROR_UNSUPPORTED, "git lfs pull", as_file(bytes_of("version https://git-lfs.github.com/spec/v1\n")));
	must_fail(ERROR_DAMAGED, "empty", piped(bytes_of("")));
	must_fail(ERROR_NOT_FOUND, "No such file", test_printf("%s/image.tar", scratch_folder()));
	must_fail(ERROR_USAGE, "not an OCI layout", test_printf("oci:%s", scratch_folder()));
	must_fail(ERROR_USAGE, "missing", "dir:");
	must_fail(ERROR_USAGE, "not a platform", scratch_folder(), .options.platform = "a/b/c/d");
}
END_TEST

START_TEST(a_saved_inventory_stands_in_for_the_image)
{
	auto_text struct text json = {0};

	inventory_save(must_load(recipe_layout(sample_recipe(CPU_AMD64))), &json);
	struct bytes saved = bytes_take(&json);

	assert_sample(must_load(as_file(saved)), SOURCE_LAYOUT);
	ck_assert(must_load(piped(bytes_gzip(saved)))->saved);
	ck_assert(must_load(as_file(saved), .options.quick = true)->image.metadata_only);
}
END_TEST

START_TEST(a_folder_is_read_without_leaving_it)
{
	struct recipe *recipe = sample_recipe(CPU_AMD64);
	const char *outside = scratch_file("libout.so", elf_library(.soname = "libout.so"));

	recipe->layers.items[0] = recipe->layers.items[1];
	recipe->layers.count = 1;
	const char *root = recipe_root_folder(recipe);

	ck_assert_int_eq(symlink(outside, test_printf("%s/file", root)), 0);
	ck_assert_int_eq(symlink("..", test_printf("%s/up", root)), 0);
	ck_assert_int_eq(mkfifo(test_printf("%s/index.json", root), 0600), 0);
	const struct inventory *inventory = must_load(test_printf("dir:%s", root));

	assert_sample_files(inventory);
	ck_assert_ptr_eq(inventory->binaries.items[0].node->content, inventory->binaries.items[1].node->content);
	ck_assert(!inventory->image.config.present);
}
END_TEST

START_TEST(what_cannot_be_opened_in_a_folder_is_noted)
{
	const char *root = scratch_folder();

	scratch_write(root, "open.so", elf_library(.soname = "open.so"));
	chmod(scratch_write(root, "shut.so", elf_library(.soname = "shut.so")), 0);
	mkdir(test_printf("%s/shut", root), 0);
	chmod(root, 0755);
	/* Root may read anything, so it takes another user's place, from inside the folder. */
	ck_assert_int_eq(chdir(root), 0);
	bool privileged = geteuid() == 0;

	ck_assert(!privileged || seteuid(65534) == 0);
	const struct inventory *inventory = must_load(".");

	ck_assert(!privileged || seteuid(0) == 0);
	chmod("shut", 0700);
	ck_assert_uint_eq(inventory->binaries.count, 1);
	ck_assert_uint_eq(inventory->unread.count, 2);
	ck_assert_pstr_eq(strstr(inventory->unread.items[0].reason, "Permission denied"), "Permission denied");
}
END_TEST

START_TEST(the_root_folder_has_this_environment_without_its_secrets)
{
	setenv("LD_LIBRARY_PATH", "/opt/lib", 1);
	setenv("HF_TOKEN", "secret", 1);
	setenv("PIP_INDEX_URL", "https://me:secret@index.example/", 1);
	const struct image *image = &must_load("dir:/", .options.quick = true)->image;

	ck_assert(image->config.present);
	ck_assert_str_eq(strings_variable(&image->config.env, "LD_LIBRARY_PATH"), "/opt/lib");
	ck_assert_ptr_null(strstr(strings_join(test_arena(), &image->config.env, " "), "secret"));
}
END_TEST

START_TEST(quick_reads_no_file)
{
	struct recipe *recipe = sample_recipe(CPU_AMD64);
	const struct inventory *inventory =
		must_load(piped(saved_archive(recipe, SAVE_DOCKER_24)), .options.quick = true);

	ck_assert(inventory->image.metadata_only && inventory->image.config.present && !inventory->binaries.count);
	inventory = must_load(piped(recipe_layer_tar(recipe, 0)), .options.quick = true);
	ck_assert(inventory->image.metadata_only && !inventory->image.config.present && !inventory->binaries.count);
}
END_TEST

static bool note_library(uint32_t layer, struct entries *entries, void *context, struct error *error)
{
	const struct entry *entry;

	while (entries->next(entries, &entry, error)) {
		if (!entry)
			return true;
		if (string_ends(entry->path, "libkernels.so"))
			text_printf(context, "%u", layer);
	}
	return false;
}

START_TEST(a_second_pass_sees_the_same_layers)
{
	struct recipe *recipe = sample_recipe(CPU_AMD64);
	struct bytes archive = saved_archive(recipe, SAVE_DOCKER_24);
	const char *const references[] = {recipe_layout(recipe), as_file(archive), as_file(bytes_gzip(archive)),
					  piped(archive)};
	const struct outcome *outcome = loading_try((struct loading){references[_i]});
	auto_text struct text seen = {0};
	struct error error;
	bool visited = ingest_revisit(outcome->ingest, outcome->inventory, note_library, &seen, &error);

	ck_assert_str_eq(visited ? text_string(&seen) : error.message,
			 _i < 3 ? "1" : "a pipe cannot be read twice; save it to a file first");
	ck_assert_ptr_eq(ingest_image(outcome->ingest, references[_i], CPU_AMD64, &error), outcome->inventory);
	ck_assert(ingest_image(outcome->ingest, references[_i], CPU_ARM64, &error)->image.platform_missing);
}
END_TEST

static void assert_only_a_wrapping(struct bytes packed, const char *words)
{
	must_fail(ERROR_UNSUPPORTED, words, as_file(packed));
	must_fail(ERROR_UNSUPPORTED, words, piped(packed));
	must_fail(ERROR_UNSUPPORTED, words, as_file(bytes_gzip(packed)));
}

START_TEST(an_image_inside_a_folder_is_pointed_to)
{
	const char *outer = scratch_folder(), *inner = test_printf("%s/out/image", outer), *tar = as_file(bytes_of(""));
	struct bytes archive = saved_archive(tiny_recipe(), (enum save_style)_i);

	scratch_make_folders(inner);
	ck_assert_int_eq(run_tool("tar", "-xf", as_file(archive), "-C", inner)->status, 0);
	ck_assert_int_eq(must_load(inner)->image.source, SOURCE_LAYOUT);
	must_fail(ERROR_UNSUPPORTED, "holds one in out/image; name that folder", outer);
	ck_assert_int_eq(run_tool("tar", "-cf", tar, "-C", outer, "out")->status, 0);
	assert_only_a_wrapping(bytes_read(tar), "holds one in out/image; unpack it");
	ck_assert_int_eq(run_tool("tar", "-cf", tar, "-C", test_printf("%s/out", outer), "image")->status, 0);
	assert_only_a_wrapping(bytes_read(tar), "holds one in image; unpack it");
}
END_TEST

START_TEST(an_archive_inside_another_is_pointed_to)
{
	struct bytes image = saved_archive(tiny_recipe(), SAVE_OCI), noise = bytes_of_noise(5000);
	const struct bytes inner[] = {image, bytes_zstd(image),
				      bytes_join(bytes_of(test_printf("%32sSIF_MAGIC", "")), (struct bytes){"", 1}),
				      bytes_join(bytes_of("hsqs"), noise)};

	array_each(content, inner) {
		struct pack *pack = pack_new(_i ? PACK_ZIP : PACK_PAX);
		const char *folder = scratch_folder();

		pack_file(pack, "README", bytes_of("Load it."));
		pack_file(pack, "image.tar", *content);
		assert_only_a_wrapping(pack_finish(pack), "the archive image.tar");
		scratch_write(folder, "image", *content);
		must_fail(ERROR_UNSUPPORTED, "the archive image, which is not opened; name that file", folder);
	}
}
END_TEST

START_TEST(a_tree_may_hold_images_beside_its_own_files)
{
	const char *with_library = scratch_folder(), *with_sources = scratch_folder();

	recipe_layout_at(sample_recipe(CPU_AMD64), test_printf("%s/cache", with_library));
	scratch_write(with_library, "libx.so", elf_library(.soname = "libx.so"));
	ck_assert_uint_eq(must_load(with_library)->binaries.count, 1);
	scratch_write(with_sources, "main.py", bytes_of(test_printf("%900s", "pass")));
	scratch_write(with_sources, "data.gz", bytes_gzip(bytes_of("data")));
	ck_assert_uint_eq(must_load(with_sources)->root->children.count, 2);
	scratch_write(with_sources, "weights.gz", bytes_gzip(bytes_of_noise(5000)));
	scratch_write(with_sources, "model-1.dist-info/METADATA", bytes_of("Name: model\nVersion: 1\n"));
	ck_assert_uint_eq(must_load(with_sources)->root->children.count, 4);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("source files", &tests);

	tcase_add_checked_fixture(tests, loading_isolate, NULL);
	tcase_add_loop_test(tests, every_kind_of_archive_reads_alike, 0, SAVE_STYLES);
	tcase_add_loop_test(tests, a_repeated_layer_is_applied_each_time, 0, SAVE_STYLES);
	tcase_add_loop_test(tests, an_archive_cut_anywhere_never_loads, 0, SAVE_STYLES);
	tcase_add_loop_test(tests, a_changed_byte_in_an_archive_is_caught, SAVE_DOCKER_24, SAVE_DOCKER_25 + 1);
	tcase_add_test(tests, layers_without_a_manifest_are_not_a_flat_tar);
	tcase_add_loop_test(tests, a_flat_tar_may_hold_names_that_an_archive_would, 0, 3);
	tcase_add_test(tests, a_flat_tar_cut_inside_a_skipped_file_fails);
	tcase_add_test(tests, a_wheel_is_read_whole_or_not_at_all);
	tcase_add_test(tests, a_lone_file_goes_under_its_base_name);
	tcase_add_test(tests, other_input_gets_a_clear_refusal);
	tcase_add_test(tests, a_saved_inventory_stands_in_for_the_image);
	tcase_add_test(tests, a_folder_is_read_without_leaving_it);
	tcase_add_test(tests, what_cannot_be_opened_in_a_folder_is_noted);
	tcase_add_test(tests, the_root_folder_has_this_environment_without_its_secrets);
	tcase_add_test(tests, quick_reads_no_file);
	tcase_add_loop_test(tests, a_second_pass_sees_the_same_layers, 0, 4);
	tcase_add_loop_test(tests, an_image_inside_a_folder_is_pointed_to, 0, SAVE_STYLES);
	tcase_add_loop_test(tests, an_archive_inside_another_is_pointed_to, 0, 2);
	tcase_add_test(tests, a_tree_may_hold_images_beside_its_own_files);
	return suite;
}
