/* Turns a tree of drafts into an inventory: sorted, and with its lists of files. */
#include <string.h>

#include "inventory/tree.h"
#include "scan/cuda_names.h"

static int compare_nodes(const void *left, const void *right)
{
	return strcmp((*(const struct node *const *)left)->name, (*(const struct node *const *)right)->name);
}

/* For any struct that starts with its path. */
static int compare_paths(const void *left, const void *right)
{
	return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* AUFS keeps the targets of hard links in a folder named like a whiteout, which is no part of the image. */
static void settle_children(struct node *folder)
{
	size_t kept = 0;
	bool sorted = true;

	vec_each(child, &folder->children) {
		if (draft_of(*child)->removed || string_starts((*child)->name, WHITEOUT_PREFIX))
			continue;
		sorted = sorted && (!kept || compare_nodes(&folder->children.items[kept - 1], child) < 0);
		folder->children.items[kept++] = *child;
	}
	folder->children.count = kept;
	if (!sorted)
		vec_sort(&folder->children, compare_nodes);
}

static void list_node(const struct tree *tree, const struct node *node)
{
	struct inventory *inventory = tree->inventory;
	struct arena *arena = inventory->arena;
	enum content_kind kind = node->content ? node->content->kind : CONTENT_DATA;
	bool library = (node->type == ENTRY_FILE || node->type == ENTRY_SYMLINK) && is_library_name(node->name);
	const char *unreadable = draft_of(node)->unreadable;

	if ((!library && !unreadable && kind != CONTENT_BINARY && kind != CONTENT_ENGINE) ||
	    arena_size(arena) > tree->limits->memory)
		return;
	struct file file = {node_path(arena, node), node};

	if (kind == CONTENT_BINARY)
		vec_push(arena, &inventory->binaries, file);
	if (kind == CONTENT_ENGINE)
		vec_push(arena, &inventory->engines, file);
	if (library)
		vec_push(arena, &inventory->libraries, file);
	if (unreadable)
		vec_push(arena, &inventory->unread, (struct unread_file){file.path, unreadable, node->layer});
}

static void settle_tree(struct tree *tree)
{
	VEC(const struct node *) folders = {0};

	vec_push(tree->scratch, &folders, &tree->root->node);
	while (folders.count) {
		struct node *folder = &draft_of(folders.items[--folders.count])->node;

		settle_children(folder);
		vec_each(child, &folder->children) {
			list_node(tree, *child);
			if ((*child)->children.count)
				vec_push(tree->scratch, &folders, *child);
		}
	}
}

/* A library that was replaced, or put back, is not gone. Of several deletions of one path the last counts. */
static void settle_deletions(struct tree *tree)
{
	struct inventory *inventory = tree->inventory;
	struct map last = {0};
	size_t kept = 0;

	vec_each(file, &inventory->deleted)
		map_put(tree->scratch, &last, file->path, file);
	vec_each(file, &inventory->deleted)
		if (map_get(&last, file->path) == file && tree->steps <= tree->limits->steps &&
		    !tree_find(tree, file->path, false))
			inventory->deleted.items[kept++] = *file;
	inventory->deleted.count = kept;
}

struct inventory *tree_finish(struct tree *tree, struct error *error)
{
	struct inventory *inventory = tree->inventory;

	settle_deletions(tree);
	settle_tree(tree);
	if (!tree_within_limits(tree, error)) {
		tree_abandon(tree);
		return NULL;
	}
	vec_sort(&inventory->binaries, compare_paths);
	vec_sort(&inventory->engines, compare_paths);
	vec_sort(&inventory->libraries, compare_paths);
	vec_sort(&inventory->deleted, compare_paths);
	vec_sort(&inventory->unread, compare_paths);
	arena_free(tree->scratch);
	return inventory;
}
