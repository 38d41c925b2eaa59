#include "source/survey.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "stream/format.h"

struct surveyor {
	struct entries entries;
	struct entries *inner;
	struct survey *survey;
	const struct entry *file; /* the current entry, if it is to be noted */
	struct head head;         /* as much of its start as has been read */
};

static bool head_mentions(const struct head *head, const char *text)
{
	return memmem(head->bytes, head->size, text, strlen(text)) != NULL;
}

/* The file at the top of an OCI layout, of an unpacked `docker save`, or of skopeo's dir:. */
static bool marks_image(const char *name, const struct head *head)
{
	if (string_equal(name, "oci-layout"))
		return head_mentions(head, "\"imageLayoutVersion\"");
	return string_equal(name, "manifest.json") &&
	       ((head_mentions(head, "\"Config\"") && head_mentions(head, "\"Layers\"")) ||
		(head_mentions(head, "\"schemaVersion\"") && head_mentions(head, "\"digest\"")));
}

static void note_file(struct survey *survey, const struct entry *file, const struct head *head)
{
	auto_arena struct arena *arena = arena_new();
	const char *path = path_clean(arena, file->path);
	enum format format = format_of(head);
	uint64_t size = file->size_known ? file->size : head->size;
	/* Zeros would be an empty tar. */
	bool archive = format != FORMAT_OTHER && format != FORMAT_JSON && (format != FORMAT_TAR || head->bytes[0]);

	survey->has_software =
		(!archive && survey->recognises(head->bytes, head->size)) || string_ends(path, ".dist-info/METADATA");
	*(archive ? &survey->archived_size : &survey->other_size) += size;
	if (archive && size > survey->largest_size) {
		survey->largest_size = size;
		snprintf(survey->largest_archive, sizeof(survey->largest_archive), "%s", path + 1);
	}
	if (!*survey->image_folder && marks_image(path_name(path), head))
		snprintf(survey->image_folder, sizeof(survey->image_folder), "%s", path_folder(arena, path));
}

static bool next_entry(struct entries *entries, const struct entry **entry, struct error *error)
{
	struct surveyor *self = (struct surveyor *)entries;

	if (self->file)
		note_file(self->survey, self->file, &self->head);
	self->file = NULL;
	self->head.size = 0;
	if (!self->inner->next(self->inner, entry, error))
		return false;
	if (*entry && (*entry)->type == ENTRY_FILE && !self->survey->has_software)
		self->file = *entry;
	return true;
}

static bool read_content(struct entries *entries, struct chunk *chunk, struct error *error)
{
	struct surveyor *self = (struct surveyor *)entries;
	struct head *head = &self->head;

	if (!self->inner->read(self->inner, chunk, error))
		return false;
	struct chunk copy = *chunk;

	if (self->file)
		head->size += chunk_take(&copy, head->bytes + head->size, sizeof(head->bytes) - head->size);
	return true;
}

static void free_surveyor(struct entries *entries)
{
	struct surveyor *self = (struct surveyor *)entries;

	self->inner->free(self->inner);
	free(self);
}

struct entries *survey_entries(struct survey *survey, struct entries *entries)
{
	if (!entries)
		return NULL;
	struct surveyor *self = memory_new(1, sizeof(*self));

	self->entries = (struct entries){next_entry, read_content, free_surveyor};
	self->inner = entries;
	self->survey = survey;
	return &self->entries;
}

bool survey_check(const struct survey *survey, enum source_kind kind, struct error *error)
{
	const char *unpack = kind == SOURCE_FOLDER ? "" : "unpack it and ";
	bool at_top = string_equal(survey->image_folder, "/");

	if (survey->has_software)
		return true;
	if (at_top && kind == SOURCE_FOLDER)
		return error_set(error, ERROR_DAMAGED, "it is an image's folder, but its manifest.json cannot be read");
	if (*survey->image_folder)
		return error_set(error, ERROR_UNSUPPORTED,
				 "it is not an image, but holds one in %.300s; %sname that folder",
				 at_top ? "its top folder" : survey->image_folder + 1, unpack);
	return survey->archived_size <= survey->other_size ||
	       error_set(
		       error, ERROR_UNSUPPORTED,
		       "it holds no program or library, but the archive %.300s, which is not opened; %sname that file",
		       survey->largest_archive, unpack);
}
