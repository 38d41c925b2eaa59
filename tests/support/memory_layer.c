#include "support/memory_layer.h"

#include <string.h>
#include <sys/param.h>

struct series {
	struct entries entries;
	const struct memory_file *files;
	size_t left, pieces;
	struct delivery delivery;
	struct entry entry;
	struct bytes unread;
	unsigned char *piece;
};

uint32_t random_below(uint32_t *seed, uint32_t limit)
{
	*seed ^= *seed << 13;
	*seed ^= *seed >> 17;
	*seed ^= *seed << 5;
	return *seed % limit;
}

static bool next(struct entries *self, const struct entry **entry, struct error *error)
{
	struct series *series = (struct series *)self;

	(void)error;
	*entry = NULL;
	if (!series->left)
		return true;
	const struct memory_file *file = series->files++;
	bool known = !series->delivery.size_unknown;

	series->left--;
	series->unread = file->bytes;
	series->entry = (struct entry){.path = file->path,
				       .type = file->type,
				       .link = file->link,
				       .executable = file->executable,
				       .access = file->access,
				       .size_known = known,
				       .size = known ? file->bytes.size : 0,
				       .unreadable = file->unreadable};
	*entry = &series->entry;
	return true;
}

/* Each piece is a block of its own, so that a sanitizer sees any use past its end or its time. */
static bool read_piece(struct entries *self, struct chunk *chunk, struct error *error)
{
	struct series *series = (struct series *)self;
	struct delivery *delivery = &series->delivery;
	size_t size = delivery->chunk ? delivery->chunk : SIZE_MAX;

	if (delivery->dies_after && series->pieces++ == delivery->dies_after)
		return error_set(error, ERROR_NETWORK, "the connection broke");
	if (delivery->seed)
		size = 1 + random_below(&delivery->seed, (uint32_t)size);
	size = MIN(size, series->unread.size);
	free(series->piece);
	series->piece = memory_resize(NULL, size, 1);
	if (size) {
		memcpy(series->piece, series->unread.data, size);
		series->unread = (struct bytes){series->unread.data + size, series->unread.size - size};
	}
	*chunk = (struct chunk){series->piece, size};
	return true;
}

struct record *memory_scan(const struct memory_file *files, size_t count, struct delivery delivery, struct error *error)
{
	struct series series = {{next, read_piece}, .files = files, .left = count, .delivery = delivery};
	struct record *record = delivery.limits ? scan_entries_within(&series.entries, *delivery.limits, error)
						: scan_entries(&series.entries, error);

	free(series.piece);
	return record;
}

/* Keeps an object reachable, so that a leak check passes over it. */
static const void *retain(const void *object, const struct error *error)
{
	static VEC(const void *) retained;

	if (!object)
		test_abort("%s", error->message);
	vec_push(test_arena(), &retained, object);
	return object;
}

const struct record *memory_layer(const struct memory_file *files, size_t count)
{
	struct error error;

	return retain(memory_scan(files, count, (struct delivery){0}, &error), &error);
}

static struct memory_file file_spelled(const char *word)
{
	const char *arrow = strchr(word, '>');

	if (arrow)
		return (struct memory_file){arena_bytes(test_arena(), word, (size_t)(arrow - word) - 1),
					    .type = arrow[-1] == '-' ? ENTRY_SYMLINK : ENTRY_HARDLINK,
					    .link = arrow + 1};
	if (string_ends(word, "/"))
		return (struct memory_file){word, .type = ENTRY_FOLDER};
	return (struct memory_file){word, bytes_of(test_printf("#!%s", word))};
}

const struct record *layer_spelled(const char *words)
{
	struct strings list = test_words(words);
	VEC(struct memory_file) files = {0};

	vec_each(word, &list)
		vec_push(test_arena(), &files, file_spelled(*word));
	return memory_layer(files.items, files.count);
}

const struct inventory *memory_merge(const struct record *const *records)
{
	struct image image = {.reference = "memory", .source = SOURCE_LAYOUT};
	struct error error;

	while (records[image.layers.count])
		vec_push(test_arena(), &image.layers, (struct image_layer){0});
	return retain(inventory_merge(&image, records, image.layers.count, &error), &error);
}

static void spell(const struct node *node, struct strings *words)
{
	const char *path = node_path(test_arena(), node) + 1;
	const struct script *script = node->content ? node->content->script : NULL;

	if (node->type == ENTRY_SYMLINK)
		path = test_printf("%s->%s", path, node->link);
	else if (node->type == ENTRY_FOLDER)
		path = test_printf("%s/", path);
	else if (script && !string_equal(script->interpreter, path))
		path = test_printf("%s=%s", path, script->interpreter);
	if (node->parent)
		vec_push(test_arena(), words, path);
	vec_each(child, &node->children)
		spell(*child, words);
}

const char *tree_spelled(const struct inventory *inventory)
{
	struct strings words = {0};

	spell(inventory->root, &words);
	strings_sort(&words);
	return strings_join(test_arena(), &words, " ");
}

const struct content *content_of(const char *path, struct bytes bytes)
{
	return inventory_find(merged(layer_of({path, bytes})), path)->content;
}
