#include "scan/layer.h"

#include <string.h>

#include "scan/scan.h"

struct record *record_new(void)
{
	struct record *record = memory_new(1, sizeof(*record));

	record->arena = arena_new();
	return record;
}

struct layer_entry *record_add(struct record *record)
{
	if (record->count == record->capacity) {
		record->capacity = record->capacity ? record->capacity * 2 : 16;
		record->entries = memory_resize(record->entries, record->capacity, sizeof(*record->entries));
	}
	record->entries[record->count] = (struct layer_entry){0};
	return &record->entries[record->count++];
}

void record_free(struct record *record)
{
	if (!record)
		return;
	arena_free(record->arena);
	free(record->entries);
	free(record);
}

bool is_entry_name(const char *name)
{
	return *name && !strchr(name, '/') && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
}
