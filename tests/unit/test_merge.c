/* The expected trees follow the OCI image specification's layer.md, and the kernel's rules for paths. */
#include <string.h>

#include "base/limits.h"
#include "support/memory_layer.h"
#include "support/suite.h"

static const struct {
	const char *name, *lower, *upper, *tree;
} stacks[] = {
	{"a whiteout takes a subtree", "a/b/c a/d", "a/.wh.b", "a/ a/d"},
	{"a bare marker deletes nothing", "a/b", "a/.wh. a/.wh.. a/.wh...", "a/ a/b"},
	{"only the exact opaque marker counts", "a/b", "a/.wh..wh..opq2 a/.wh..wh..op", "a/ a/b"},
	{"markers in the base layer never show", "a/.wh.b a/.wh..wh..opq a/c", "", "a/ a/c"},
	{"an opaque folder stays", "a/b a/c/d e", "a/.wh..wh..opq", "a/ e"},
	{"an opaque root", "a/b", "c .wh..wh..opq", "c"},
	{"an opaque marker spares its own layer", "a/b a/c/d", "a/c/e a/.wh..wh..opq a/f", "a/ a/c/ a/c/e a/f"},
	{"a whiteout spares its own layer", "a/b", "a/c .wh.a d .wh.d", "a/ a/c d"},
	{"a whiteout, then a new folder", "a/b", ".wh.a a/c", "a/ a/c"},
	{"spellings of a path", "/a ./b c//d e/../f", "./.wh.a /.wh.b ./c/./.wh.d .wh.f", "c/"},
	{"no path climbs out", "", "../../a/ ./", "a/"},
	{"folders merge", "a/ a/b", "a/ a/c", "a/ a/b a/c"},
	{"a file or link replaces a folder", "a/b c/d", "a c->a", "a c->a"},
	{"a folder replaces a link or a file", "u/x l->u f", "l/ f/g", "f/ f/g l/ u/ u/x"},
	{"an opaque folder in a link's place spares its target", "u/x l->u", "l/ l/.wh..wh..opq", "l/ u/ u/x"},
	{"the last duplicate wins", "", "a/b a->x a", "a"},
	{"a parent that is a link", "u/l/a u/l/b l->u/l", "l/c l/.wh.a", "l->u/l u/ u/l/ u/l/b u/l/c=l/c"},
	{"a link replaced through itself", "l->..", "l/l/ l/a/", "l/ l/a/"},
	{"a link cannot lead out", "l->../../u", "l/a", "l->../../u u/ u/a=l/a"},
	{"a whiteout takes a link, not its target", "u/a l->u", ".wh.l", "u/ u/a"},
	{"a hard link outlives its first name", "a b=>a", ".wh.a", "b=a"},
	{"a hard link keeps what was replaced", "./a b=>/a", "a", "a b=./a"},
	{"a chain of hard links", "a b=>a c=>b", ".wh.a .wh.b", "c=a"},
	{"a hard link into a lower layer", "d/a l->d", "b=>l/a", "b=d/a d/ d/a l->d"},
	{"a hard link to a link, and to itself", "a l->a", "m=>l a=>a", "a l->a m->a"},
	{"a hard link into AUFS's store", ".wh..wh.plnk/ .wh..wh.plnk/1 a=>.wh..wh.plnk/1", "", "a=.wh..wh.plnk/1"},
};

START_TEST(applies_a_layer)
{
	const char *tree = tree_spelled(merged(layer_spelled(stacks[_i].lower), layer_spelled(stacks[_i].upper)));

	ck_assert_msg(string_equal(tree, stacks[_i].tree), "%s: %s", stacks[_i].name, tree);
}
END_TEST

static const char *found(const struct inventory *inventory, const char *path)
{
	const struct node *node = inventory_find(inventory, path);

	return node ? node_path(test_arena(), node) : "nothing";
}

START_TEST(follows_links_as_the_kernel_does)
{
	const struct inventory *inventory =
		merged(layer_spelled("usr/bin/sh bin->/usr/bin usr/bin/up->../.. loop->loop "
				     "usr/bin/rsh->/bin/sh gone->nowhere empty-> usr/b"));

	ck_assert_str_eq(found(inventory, "/bin/up/bin/up/bin/rsh"), "/usr/bin/sh");
	ck_assert_str_eq(found(inventory, "/bin/../b"), "/usr/b");
	ck_assert_str_eq(found(inventory, "/../../bin//./"), "/usr/bin");
	ck_assert_str_eq(found(inventory, "/"), "/");
	struct strings absent =
		test_words("/loop /loop/a /gone /empty /bin/sh/ /bin/rsh/. /bin/sh/.. /missing/../bin /us");

	vec_each(path, &absent)
		ck_assert_msg(!inventory_find(inventory, *path), "%s", *path);
	const struct node *link = inventory_find_link(inventory, "/bin/rsh");

	ck_assert_str_eq(link->link, "/bin/sh");
	ck_assert_ptr_eq(node_follow(link), node_child(link->parent, "sh"));
	ck_assert_int_eq(inventory_find_link(inventory, "/bin/")->type, ENTRY_FOLDER);
}
END_TEST

START_TEST(follows_forty_links_and_no_more)
{
	auto_text struct text words = {0};

	for (int i = 1; i <= 41; i++)
		text_printf(&words, "%d->%d ", i, i - 1);
	const struct inventory *inventory = merged(layer_spelled("0"), layer_spelled(words.bytes));

	ck_assert_str_eq(found(inventory, "/40"), "/0");
	ck_assert_str_eq(found(inventory, "/41"), "nothing");
}
END_TEST

START_TEST(what_cannot_be_placed_or_opened_is_unread)
{
	const struct inventory *inventory = merged(
		layer_of({"denied", .unreadable = "Permission denied"}, {"gone", .unreadable = "Permission denied"}),
		layer_spelled("loop->loop loop/a hard=>nothing .wh.gone good"));

	ck_assert_uint_eq(inventory->unread.count, 3);
	ck_assert_str_eq(inventory->unread.items[0].reason, "Permission denied");
	ck_assert_str_eq(inventory->unread.items[1].path, "/hard");
	ck_assert_str_eq(inventory->unread.items[2].path, "/loop/a");
	ck_assert_uint_eq(inventory_find(inventory, "/good")->layer, 1);
}
END_TEST

START_TEST(remembers_libraries_that_are_gone)
{
	const struct inventory *inventory =
		merged(layer_spelled("d/liba.so.1 d/liba.so->liba.so.1 d/notes libnew.so libback.so a.sock"),
		       layer_spelled("libnew.so .wh.libback.so"), layer_spelled(".wh.d libback.so .wh.a.sock"));

	ck_assert_uint_eq(inventory->deleted.count, 2);
	ck_assert_str_eq(inventory->deleted.items[1].path, "/d/liba.so.1");
	ck_assert(inventory->deleted.items[1].added_in == 0 && inventory->deleted.items[1].deleted_in == 2);
	ck_assert_uint_eq(inventory->libraries.count, 2);
	ck_assert_str_eq(inventory->libraries.items[0].path, "/libback.so");
}
END_TEST

START_TEST(takes_a_crowded_folder_and_many_layers)
{
	const struct record *records[202] = {0}, *small = layer_spelled("d/.wh.7 d/new e/.wh..wh..opq e/a");
	VEC(struct memory_file) files = {0};

	for (int i = 0; i < 100000; i++)
		vec_push(test_arena(), &files, (struct memory_file){test_printf("d/%d", i)});
	records[0] = memory_layer(files.items, files.count);
	for (size_t i = 1; i <= 200; i++)
		records[i] = small;
	const struct inventory *inventory = memory_merge(records);

	ck_assert_uint_eq(inventory_find(inventory, "/d")->children.count, 100000);
	ck_assert(inventory_find(inventory, "/d/99999") && !inventory_find(inventory, "/d/7"));
	ck_assert_uint_eq(inventory_find(inventory, "/e/a")->layer, 200);
}
END_TEST

START_TEST(takes_the_deepest_path_and_refuses_one_that_links_make_deeper)
{
	auto_text struct text deep = {0};
	struct error error;

	while (deep.length < LIMIT_PATH_LENGTH - 16)
		text_add(&deep, "a/");
	const struct record *records[] = {layer_spelled(test_printf("%slib.so l->%s", deep.bytes, deep.bytes)),
					  layer_spelled(test_printf("l/%sb", deep.bytes))};

	ck_assert_uint_eq(merged(records[0], layer_spelled(".wh.a"))->deleted.count, 1);
	ck_assert_ptr_null(inventory_merge(&(struct image){.reference = "deep"}, records, 2, &error));
	ck_assert_int_eq(error.kind, ERROR_LIMIT);
}
END_TEST

START_TEST(no_layers_make_an_empty_tree)
{
	ck_assert_str_eq(tree_spelled(merged(NULL)), "");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("merge", &tests);

	tcase_add_loop_test(tests, applies_a_layer, 0, ARRAY_LENGTH(stacks));
	tcase_add_test(tests, follows_links_as_the_kernel_does);
	tcase_add_test(tests, follows_forty_links_and_no_more);
	tcase_add_test(tests, what_cannot_be_placed_or_opened_is_unread);
	tcase_add_test(tests, remembers_libraries_that_are_gone);
	tcase_add_test(tests, takes_a_crowded_folder_and_many_layers);
	tcase_add_test(tests, takes_the_deepest_path_and_refuses_one_that_links_make_deeper);
	tcase_add_test(tests, no_layers_make_an_empty_tree);
	return suite;
}
