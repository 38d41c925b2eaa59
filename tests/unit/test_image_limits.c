/* The limits on a layer and on the merged tree, made small: each takes what just fits, and refuses more. */
#include <string.h>

#include "support/memory_layer.h"
#include "support/suite.h"

static void assert_refusal(const void *result, const struct error *error, const char *message)
{
	ck_assert_ptr_null(result);
	ck_assert_int_eq(error->kind, ERROR_LIMIT);
	ck_assert_str_eq(error->message, message);
}

/* Empty files with numbered names of `width` characters. */
static const struct memory_file *numbered(size_t count, int width)
{
	struct memory_file *files = arena_alloc(test_arena(), count, sizeof(*files));

	for (size_t i = 0; i < count; i++)
		files[i].path = test_printf("%0*zu", width, i);
	return files;
}

/* `refusal` is NULL for a layer that fits. */
static void assert_scan(const struct memory_file *files, size_t count, struct scan_limits limits, const char *refusal)
{
	struct error error;
	struct record *record = memory_scan(files, count, (struct delivery){.limits = &limits}, &error);

	if (refusal)
		assert_refusal(record, &error, refusal);
	else
		ck_assert_msg(record, "%s", error.message);
	record_free(record);
}

/* The layer is applied twice. */
static void assert_merge(const struct record *layer, struct tree_limits limits, const char *refusal)
{
	const struct record *records[] = {layer, layer};
	struct error error;
	struct inventory *inventory =
		inventory_merge_within(&(struct image){.reference = "large"}, records, 2, &limits, &error);

	if (refusal)
		assert_refusal(inventory, &error, refusal);
	else
		ck_assert_msg(inventory, "%s", error.message);
	inventory_free(inventory);
}

START_TEST(entries_in_a_layer)
{
	struct scan_limits limits = {100, LIMIT_RECORD_SIZE};

	assert_scan(numbered(100, 1), 100, limits, NULL);
	assert_scan(numbered(101, 1), 101, limits, "more than 100 entries in one layer");
}
END_TEST

START_TEST(memory_of_a_record)
{
	const char *refusal = "the names and tables of one layer take more than 1 MiB";
	struct scan_limits limits = {LIMIT_LAYER_ENTRIES, MIB(1)};
	auto_text struct text list = {0};

	assert_scan(numbered(100, 250), 100, limits, NULL);
	assert_scan(numbered(5000, 250), 5000, limits, refusal);
	/* These names are small, and the entries themselves are not. */
	assert_scan(numbered(15000, 1), 15000, limits, refusal);
	/* The last entry counts too. */
	for (int i = 0; i < 5000; i++)
		text_printf(&list, "/%0250d\n", i);
	assert_scan(&(struct memory_file){"var/lib/dpkg/info/a.list", bytes_take(&list)}, 1, limits, refusal);
}
END_TEST

START_TEST(entries_in_an_image)
{
	struct tree_limits limits = usual_tree_limits;

	limits.entries = 6;
	assert_merge(layer_spelled("a b c"), limits, NULL);
	assert_merge(layer_spelled("a b c d"), limits, "more than 6 entries in all its layers");
	assert_merge(layer_spelled("a/b/c/d/e/f/"), limits, NULL);
	assert_merge(layer_spelled("a/b/c/d/e/f/g/"), limits, "more than 6 files and folders");
}
END_TEST

START_TEST(memory_of_the_tree)
{
	const char *refusal = "its tree of files takes more than 1 MiB";
	struct tree_limits limits = usual_tree_limits;
	struct memory_file *libraries = arena_alloc(test_arena(), 400, sizeof(*libraries));

	limits.memory = MIB(1);
	assert_merge(memory_layer(numbered(400, 1), 400), limits, NULL);
	assert_merge(memory_layer(numbered(20000, 1), 20000), limits, refusal);
	/* A library is listed under its whole path. */
	for (size_t i = 0; i < 400; i++)
		libraries[i].path = test_printf("%04000d/lib%zu.so", 0, i);
	assert_merge(memory_layer(libraries, 400), limits, refusal);
}
END_TEST

START_TEST(steps_through_links)
{
	struct tree_limits limits = usual_tree_limits;

	limits.steps = 20;
	assert_merge(layer_spelled("d/ l->d l/a"), limits, NULL);
	assert_merge(layer_spelled("d/ l->d/../d/../d/../d/../d/../d/../d l/a"), limits,
		     "its paths and links take more than 20 steps to follow");
}
END_TEST

START_TEST(packages_and_their_lists)
{
	auto_text struct text list = {0};

	for (int i = 0; i < 50; i++)
		text_printf(&list, "/var/lib%d.so\n", i);
	const struct record *layer = layer_of({"var/lib/dpkg/status", bytes_of("Package: a\nVersion: 1\n")},
					      {"var/lib/dpkg/info/a.list", bytes_take(&list)},
					      {"s/b-1.dist-info/METADATA", bytes_of("Name: b\nVersion: 1\n")},
					      {"conda-meta/c.json", bytes_of("{\"name\": \"c\", \"version\": \"1\"}")});
	struct tree_limits limits = usual_tree_limits;

	limits.packages = 3;
	assert_merge(layer, limits, NULL);
	limits.packages = 2;
	assert_merge(layer, limits, "more than 2 packages");
	limits = usual_tree_limits;
	limits.steps = 50;
	assert_merge(layer, limits, "its packages' lists of files are too long to follow");
}
END_TEST

START_TEST(values_of_a_saved_inventory)
{
	auto_free char *json = memset(memory_new(LIMIT_SAVED_INVENTORY_VALUES, 1), ',', LIMIT_SAVED_INVENTORY_VALUES);
	struct error error;

	assert_refusal(inventory_parse(json, LIMIT_SAVED_INVENTORY_VALUES, &error), &error,
		       "saved inventory: more than 20000000 values");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("image limits", &tests);

	tcase_add_test(tests, entries_in_a_layer);
	tcase_add_test(tests, memory_of_a_record);
	tcase_add_test(tests, entries_in_an_image);
	tcase_add_test(tests, memory_of_the_tree);
	tcase_add_test(tests, steps_through_links);
	tcase_add_test(tests, packages_and_their_lists);
	tcase_add_test(tests, values_of_a_saved_inventory);
	return suite;
}
