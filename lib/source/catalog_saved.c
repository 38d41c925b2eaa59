/* A catalog as JSON, so that the cache can stand in for a daemon's export. */
#include <stdlib.h>
#include <string.h>

#include "source/catalog.h"

void catalog_save(const struct catalog *catalog, struct text *out)
{
	json_auto_t *list = json_array();

	vec_each(item, &catalog->members) {
		const struct member *member = *item;

		json_array_append_new(list, json_pack("{s:s, s:I, s:s?, s:s?, s:s?}", "path", member->path, "size",
						      (json_int_t)member->size, "link", member->link, "document",
						      member->document, "digest", member->digest));
	}
	auto_free char *json = json_dumps(list, JSON_COMPACT);

	if (json)
		text_add(out, json);
}

bool catalog_restore(struct catalog *catalog, const struct text *saved)
{
	struct arena *arena = catalog->store.arena;
	struct error ignored;
	json_auto_t *list = json_parse(saved->bytes, saved->length, &ignored);

	for (size_t i = 0; i < json_array_size(list); i++) {
		const json_t *item = json_array_get(list, i);
		uint64_t size = (uint64_t)json_integer_value(json_object_get(item, "size"));
		const char *path = json_text(item, "path"), *document = json_text(item, "document");
		struct member *member = path ? catalog_add(catalog, path, size, &ignored) : NULL;

		if (!member || (document && strlen(document) != size))
			return false;
		member->link = arena_string(arena, json_text(item, "link"));
		member->document = arena_string(arena, document);
		member->digest =
			digest_valid(json_text(item, "digest")) ? arena_string(arena, json_text(item, "digest")) : NULL;
	}
	return catalog->members.count > 0;
}
