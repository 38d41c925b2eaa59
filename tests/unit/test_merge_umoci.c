/* A random stack of layers gives the tree that umoci unpacks. */
#include <archive.h>
#include <archive_entry.h>
#include <fts.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"
#include "support/expect.h"
#include "support/memory_layer.h"
#include "support/scratch.h"
#include "support/suite.h"

enum {
	STACKS = 25,
	LAYERS = 5,
	CHANGES = 12,
};

static struct memory_file read_member(struct archive *tar, struct archive_entry *member)
{
	size_t size = (size_t)archive_entry_size(member);
	char *data = arena_alloc(test_arena(), size, 1);
	struct memory_file file = {arena_string(test_arena(), archive_entry_pathname(member)), {data, size}};
	const char *hard = archive_entry_hardlink(member), *soft = archive_entry_symlink(member);

	ck_assert_int_eq(archive_read_data(tar, data, size), (ssize_t)size);
	file.link = arena_string(test_arena(), hard ? hard : soft);
	if (file.link)
		file.type = hard ? ENTRY_HARDLINK : ENTRY_SYMLINK;
	else if (archive_entry_filetype(member) == AE_IFDIR)
		file.type = ENTRY_FOLDER;
	return file;
}

static const struct record *scan_tar(struct bytes bytes)
{
	struct archive *tar = archive_read_new();
	VEC(struct memory_file) files = {0};

	archive_read_support_format_tar(tar);
	ck_assert_int_eq(archive_read_open_memory(tar, bytes.data, bytes.size), ARCHIVE_OK);
	for (struct archive_entry *member; archive_read_next_header(tar, &member) == ARCHIVE_OK;)
		vec_push(test_arena(), &files, read_member(tar, member));
	archive_read_free(tar);
	return memory_layer(files.items, files.count);
}

/* The path of a node of this type, reached by a random walk that may pass through one link; or NULL. */
static const char *pick(uint32_t *seed, const struct inventory *inventory, enum entry_type type)
{
	const struct node *node = inventory->root;

	while (node->children.count && random_below(seed, 4)) {
		const struct node *child = node->children.items[random_below(seed, (uint32_t)node->children.count)];
		const struct node *target = type == ENTRY_FOLDER ? node_follow(child) : child;

		if (target && (target->type == type || target->type == ENTRY_FOLDER))
			node = child;
	}
	return type == ENTRY_FOLDER || node->type == type ? node_path(test_arena(), node) : NULL;
}

static void change(uint32_t *seed, struct recipe *recipe, const struct inventory *now, struct map *used)
{
	static const char *const names[] = {"a", "b", "c"}, *const links[] = {"a", "/b", "../c", "/a/b", ".."};
	const char *folder = pick(seed, now, ENTRY_FOLDER), *name = names[random_below(seed, ARRAY_LENGTH(names))];
	const char *path = path_join(test_arena(), folder, name), *file = pick(seed, now, ENTRY_FILE);
	const char *real = path_join(test_arena(), node_path(test_arena(), inventory_find(now, folder)), name);
	uint32_t choice = random_below(seed, 12);

	/* Runtimes differ on whether a marker spares what its layer wrote through a link. */
	if (!string_equal(path, real))
		map_mark(test_arena(), used, "through a link");
	else if (choice <= 2 && map_get(used, "through a link"))
		return;
	/* A layer names each path once. */
	if (!map_mark(test_arena(), used, choice < 2 ? test_printf("%s gone", path) : path) ||
	    (choice == 2 && !map_mark(test_arena(), used, test_printf("%s emptied", folder))))
		return;
	if (choice < 2)
		recipe_delete(recipe, path);
	else if (choice == 2)
		recipe_text(recipe, path_join(test_arena(), folder, ".wh..wh..opq"), "");
	else if (choice < 7)
		recipe_folder(recipe, path);
	else if (choice == 7)
		recipe_link(recipe, path, links[random_below(seed, ARRAY_LENGTH(links))]);
	else if (choice < 10 && file && !path_within(file, real))
		recipe_hard_link(recipe, path, file);
	else
		recipe_text(recipe, path, test_printf("#!%u", *seed));
}

static const char *folder_spelled(const char *root)
{
	FTS *walk = fts_open((char *[]){(char *)root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, NULL);
	struct strings words = {0};

	for (const FTSENT *at; (at = fts_read(walk));) {
		const char *path = at->fts_path + strlen(root) + 1;
		char link[LIMIT_PATH_LENGTH] = "";

		if (at->fts_info == FTS_D && at->fts_level)
			vec_push(test_arena(), &words, test_printf("%s/", path));
		else if (at->fts_info == FTS_F)
			vec_push(test_arena(), &words, test_printf("%s=%s", path, bytes_read(at->fts_path).data + 2));
		else if (readlink(at->fts_path, link, sizeof(link) - 1) > 0)
			vec_push(test_arena(), &words, test_printf("%s->%s", path, link));
	}
	fts_close(walk);
	strings_sort(&words);
	return strings_join(test_arena(), &words, " ");
}

START_TEST(a_random_stack_gives_the_tree_that_umoci_unpacks)
{
	uint32_t seed = 2654435761U * (uint32_t)(_i + 1);
	struct recipe *recipe = recipe_new(CPU_AMD64);
	const struct record *records[LAYERS + 1] = {0};

	for (size_t layer = 0; layer < LAYERS; layer++) {
		struct map used = {0};

		recipe_step(recipe, "RUN change");
		for (int i = 0; i < CHANGES; i++) {
			change(&seed, recipe, memory_merge(records), &used);
			records[layer] = scan_tar(recipe_layer_tar(recipe, layer));
		}
	}
	const char *bundle = test_printf("%s/bundle", scratch_folder());
	const struct run *run = run_tool("umoci", "unpack", "--rootless", "--image",
					 test_printf("%s:latest", recipe_layout(recipe)), bundle);

	assert_status(run, 0);
	ck_assert_str_eq(tree_spelled(memory_merge(records)), folder_spelled(test_printf("%s/rootfs", bundle)));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("merge_umoci", &tests);

	tcase_add_loop_test(tests, a_random_stack_gives_the_tree_that_umoci_unpacks, 0, STACKS);
	return suite;
}
