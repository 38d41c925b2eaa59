#include "inventory/schemas.h"

#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "scan/layer.h"

static const char *source_word(unsigned value)
{
	return value <= SOURCE_FILE ? source_name((enum source_kind)value) : NULL;
}

static const char *manager_word(unsigned value)
{
	static const char *const words[] = {
		[PACKAGE_DPKG] = "dpkg", [PACKAGE_WHEEL] = "wheel", [PACKAGE_CONDA] = "conda"};

	return value < ARRAY_LENGTH(words) ? words[value] : NULL;
}

static const struct field config_fields[] = {
	{"present", offsetof(struct image_config, present), FIELD_BOOL},
	{"env", offsetof(struct image_config, env), FIELD_STRING, FIELD_LIST},
	{"entrypoint", offsetof(struct image_config, entrypoint), FIELD_STRING, FIELD_LIST},
	{"cmd", offsetof(struct image_config, cmd), FIELD_STRING, FIELD_LIST},
	{"labels", offsetof(struct image_config, labels), FIELD_STRING, FIELD_LIST},
	{"working_dir", offsetof(struct image_config, working_dir), FIELD_STRING},
};
static const struct schema config_schema = SCHEMA(struct image_config, config_fields, NULL);

static const struct field layer_fields[] = {
	{"digest", offsetof(struct image_layer, digest), FIELD_STRING},
	{"size", offsetof(struct image_layer, size), FIELD_U64},
	{"created_by", offsetof(struct image_layer, created_by), FIELD_STRING},
};
static const struct schema layer_schema = SCHEMA(struct image_layer, layer_fields, NULL);

static const struct field image_fields[] = {
	{"reference", offsetof(struct image, reference), FIELD_STRING, FIELD_REQUIRED},
	{"source", offsetof(struct image, source), FIELD_CHOICE, FIELD_REQUIRED, .word = source_word},
	{"digest", offsetof(struct image, digest), FIELD_STRING},
	{"index_digest", offsetof(struct image, index_digest), FIELD_STRING},
	{"os", offsetof(struct image, os), FIELD_STRING},
	{"architecture", offsetof(struct image, architecture), FIELD_STRING},
	{"platforms", offsetof(struct image, platforms), FIELD_STRING, FIELD_LIST},
	{"platform_missing", offsetof(struct image, platform_missing), FIELD_BOOL},
	{"metadata_only", offsetof(struct image, metadata_only), FIELD_BOOL},
	{"config", offsetof(struct image, config), FIELD_STRUCT, 0, &config_schema},
	{"layers", offsetof(struct image, layers), FIELD_STRUCT, FIELD_LIST, &layer_schema},
};
const struct schema image_schema = SCHEMA(struct image, image_fields, NULL);

static const struct field package_fields[] = {
	{"id", offsetof(struct saved_package, id), FIELD_U32},
	{"manager", offsetof(struct saved_package, package.manager), FIELD_CHOICE, FIELD_REQUIRED,
	 .word = manager_word},
	{"name", offsetof(struct saved_package, package.name), FIELD_STRING, FIELD_REQUIRED},
	{"version", offsetof(struct saved_package, package.version), FIELD_STRING, FIELD_REQUIRED},
	{"build", offsetof(struct saved_package, package.build), FIELD_STRING},
	{"root", offsetof(struct saved_package, package.root), FIELD_STRING, FIELD_REQUIRED},
	{"requires", offsetof(struct saved_package, package.requires), FIELD_STRING, FIELD_LIST},
};
const struct schema package_schema = SCHEMA(struct saved_package, package_fields, NULL);

static bool accept_file(void *object)
{
	const struct saved_file *file = object;

	return file->path[0] == '/' && is_entry_name(path_name(file->path)) &&
	       (file->content != NULL) == (file->type == ENTRY_FILE) &&
	       (file->link != NULL) == (file->type == ENTRY_SYMLINK || file->type == ENTRY_HARDLINK) &&
	       (file->type != ENTRY_SYMLINK || strlen(file->link) <= LIMIT_PATH_LENGTH);
}

static const struct field file_fields[] = {
	{"path", offsetof(struct saved_file, path), FIELD_STRING, FIELD_REQUIRED},
	{"type", offsetof(struct saved_file, type), FIELD_CHOICE, FIELD_REQUIRED, .word = entry_type_word},
	{"link", offsetof(struct saved_file, link), FIELD_STRING},
	{"layer", offsetof(struct saved_file, layer), FIELD_U32},
	{"executable", offsetof(struct saved_file, executable), FIELD_BOOL},
	{"package", offsetof(struct saved_file, package), FIELD_U32},
	{"content", offsetof(struct saved_file, content), FIELD_POINTER, 0, &saved_content_schema},
};
const struct schema saved_file_schema = SCHEMA(struct saved_file, file_fields, accept_file);

static const struct field deleted_fields[] = {
	{"path", offsetof(struct deleted_file, path), FIELD_STRING, FIELD_REQUIRED},
	{"added_in", offsetof(struct deleted_file, added_in), FIELD_U32},
	{"deleted_in", offsetof(struct deleted_file, deleted_in), FIELD_U32},
};
const struct schema deleted_schema = SCHEMA(struct deleted_file, deleted_fields, NULL);

static const struct field unread_fields[] = {
	{"path", offsetof(struct unread_file, path), FIELD_STRING, FIELD_REQUIRED},
	{"reason", offsetof(struct unread_file, reason), FIELD_STRING, FIELD_REQUIRED},
	{"layer", offsetof(struct unread_file, layer), FIELD_U32},
};
const struct schema unread_schema = SCHEMA(struct unread_file, unread_fields, NULL);
