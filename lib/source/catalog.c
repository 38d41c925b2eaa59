#include "source/catalog.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "source/candidates.h"

const struct member *catalog_find(const struct catalog *catalog, const struct blob *blob, struct error *error)
{
	auto_arena struct arena *arena = arena_new();
	const char *path = blob_path(arena, blob);
	const struct member *member = map_get(&catalog->by_path, path);

	for (unsigned hops = 0; member && member->link && hops < LIMIT_LINK_HOPS; hops++)
		member = map_get(&catalog->by_path, member->link);
	if (member && !member->link)
		return member;
	error_format(error, ERROR_NOT_FOUND, "the archive has no %s", path + 1);
	return NULL;
}

static bool locate_member(struct store *store, struct blob *blob, struct error *error)
{
	const struct member *member = catalog_find((struct catalog *)store, blob, error);

	return member && blob_take_size(blob, member->size, error);
}

static struct stream *open_member(struct store *store, const struct blob *blob, struct error *error)
{
	const struct catalog *catalog = (struct catalog *)store;
	const struct member *member = catalog_find(catalog, blob, error);

	if (!member)
		return NULL;
	if (member->document)
		return stream_of_memory(member->document, (size_t)member->size);
	if (member->failure)
		*error = *member->failure;
	else if (catalog->descriptor < 0)
		error_format(error, ERROR_DAMAGED, "not valid JSON");
	else
		return stream_of_range(catalog->descriptor, member->offset, member->size, catalog->watch);
	return NULL;
}

struct catalog *catalog_new(struct arena *arena, struct watch *watch)
{
	struct catalog *catalog = arena_object(arena, struct catalog);

	catalog->store = (struct store){.locate = locate_member, .open = open_member, .arena = arena};
	catalog->watch = watch;
	catalog->descriptor = -1;
	return catalog;
}

struct member *catalog_add(struct catalog *catalog, const char *path, uint64_t size, struct error *error)
{
	struct arena *arena = catalog->store.arena;

	if (catalog->members.count >= LIMIT_MEMBERS) {
		error_format(error, ERROR_LIMIT, "the archive has more than the limit of %d blobs", LIMIT_MEMBERS);
		return NULL;
	}
	struct member *member = arena_object(arena, struct member);

	*member = (struct member){.path = arena_string(arena, path), .size = size};
	vec_push(arena, &catalog->members, member);
	map_put(arena, &catalog->by_path, member->path, member);
	return member;
}

bool catalog_add_link(struct catalog *catalog, const char *path, const struct entry *entry, struct error *error)
{
	struct arena *arena = catalog->store.arena;
	struct member *member = catalog_add(catalog, path, 0, error);
	const char *folder = entry->type == ENTRY_SYMLINK ? path_folder(arena, path) : "/";

	if (member)
		member->link = path_clean(arena, path_join(arena, folder, entry->link));
	return member != NULL;
}

static bool marks_root_file_system(const char *path)
{
	static const char *const marks[] = {"/bin", "/dev", "/etc", "/lib", "/opt", "/usr", "/var"};

	array_each(mark, marks)
		if (path_within(path, *mark))
			return true;
	return false;
}

bool catalog_admits(struct catalog *catalog, const char *path)
{
	/* No tool puts a part of an image deeper than blobs/sha256/HEX. */
	catalog->other_files |= marks_root_file_system(path) || path_matches("/*/*/*/**", path) ||
				strlen(path) > LIMIT_MEMBER_PATH || catalog->members.count == LIMIT_MEMBERS;
	return !catalog->other_files;
}

bool catalog_classify(struct catalog *catalog, bool *images, struct error *error)
{
	*images = store_lists_images(&catalog->store);
	if (*images || catalog->other_files)
		return true;
	vec_each(member, &catalog->members)
		if (path_matches("/blobs/sha*/*", (*member)->path) || path_matches("/*/layer.tar", (*member)->path))
			return error_set(error, ERROR_DAMAGED,
					 "the archive has layers, but no readable manifest.json or index.json");
	return true;
}
