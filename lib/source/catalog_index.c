/* Fills a catalog from an archive that can seek, reading only its headers. */
#include "base/path.h"
#include "source/catalog.h"

static bool index_entry(struct catalog *catalog, struct entries *tar, const struct entry *entry, const char *path,
			uint64_t base, struct error *error)
{
	if (entry->link)
		return catalog_add_link(catalog, path, entry, error);
	struct member *member = catalog_add(catalog, path, entry->size, error);

	if (!member)
		return false;
	if (!tar_content_offset(tar, &member->offset)) {
		static const struct error sparse = {ERROR_UNSUPPORTED,
						    "it is stored as a sparse file; pipe the archive in"};

		member->failure = &sparse;
	}
	member->offset += base;
	return true;
}

bool catalog_index(struct catalog *catalog, int descriptor, uint64_t offset, uint64_t size, struct error *error)
{
	auto_entries struct entries *tar =
		entries_of_tar(stream_of_range(descriptor, offset, size, catalog->watch), catalog->watch);
	const struct entry *entry;

	catalog->descriptor = descriptor;
	while (tar->next(tar, &entry, error)) {
		if (!entry)
			return true;
		auto_arena struct arena *scratch = arena_new();
		const char *path = path_clean(scratch, entry->path);

		if (!catalog_admits(catalog, path))
			return true;
		if (entry->type != ENTRY_FOLDER && !index_entry(catalog, tar, entry, path, offset, error))
			return false;
	}
	return false;
}
