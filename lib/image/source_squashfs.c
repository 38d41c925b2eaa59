/* Sources whose files are in a SquashFS: enroot's bare one, a SIF, or an OCI-SIF. */
#include <fcntl.h>

#include "base/limits.h"
#include "image/archive_store.h"
#include "image/embedded_config.h"
#include "image/select_manifest.h"
#include "image/sif.h"
#include "image/source.h"
#include "io/format.h"

struct squashed_source {
	struct source source;
	struct extent root;
	const char *digest; /* that the root must have; may be NULL */
};

static struct stream *open_range(struct squashed_source *self, uint64_t offset, uint64_t size)
{
	return stream_of_range(self->root.descriptor, offset, size, &self->source.io);
}

static struct entries *open_root(struct source *source, struct error *error)
{
	struct squashed_source *self = (struct squashed_source *)source;

	if (self->digest) {
		auto_stream struct stream *whole =
			stream_hashed(open_range(self, self->root.offset, self->root.size), self->digest, NULL);

		if (!stream_drain(whole, error))
			return NULL;
	}
	return entries_of_squashfs(self->root, "", &source->io, error);
}

static void close_squashed(struct source *source)
{
	descriptor_cleanup(&((struct squashed_source *)source)->root.descriptor);
}

static bool read_oci_config(struct squashed_source *self, struct sif_object object, struct error *error)
{
	auto_stream struct stream *stream = open_range(self, object.offset, object.size);
	json_auto_t *settings = read_json(stream, LIMIT_DOCUMENT_SIZE, error);

	return (settings && config_read(self->source.arena, settings, &self->source.outline.image.config, error)) ||
	       error_wrap(error, "the SIF's OCI config");
}

static bool add_member(struct catalog *catalog, const char *path, struct sif_object object, struct error *error)
{
	struct member *member = catalog_add(catalog, path, object.size, error);

	if (member)
		member->offset = object.offset;
	return member != NULL;
}

/* An OCI-SIF is a layout in one file, whose image normally has a single layer, a SquashFS. */
static bool take_oci_sif(struct squashed_source *self, const struct sif *sif, struct error *error)
{
	struct source *source = &self->source;
	struct catalog *catalog = catalog_new(source->arena, &source->io);
	struct description *outline = &source->outline;

	catalog->descriptor = self->root.descriptor;
	vec_each(blob, &sif->oci_blobs)
		if (!add_member(catalog, blob_path(source->arena, &(struct blob){.digest = blob->digest}), *blob,
				error))
			return false;
	if (!add_member(catalog, "/index.json", sif->oci_index, error) ||
	    !choose_image(&catalog->store, NULL, &(struct platform){0}, source->arena, outline, error))
		return false;
	if (outline->layers.count != 1)
		return error_set(error, ERROR_UNSUPPORTED,
				 "an OCI-SIF is read only with one layer; make it without --keep-layers or an overlay");
	const struct member *layer = catalog_find(catalog, &outline->layers.items[0], error);

	if (!layer)
		return false;
	self->root.offset = layer->offset;
	self->root.size = layer->size;
	self->digest = outline->layers.items[0].digest;
	return true;
}

static bool take_file(struct squashed_source *self, struct error *error)
{
	struct source *source = &self->source;
	struct description *outline = &source->outline;
	auto_stream struct stream *file = open_range(self, 0, self->root.size);
	struct head head;
	struct sif sif;

	if (!stream_peek(&file, &head, error))
		return false;
	if (format_of(&head) == FORMAT_SIF) {
		source->kind = SOURCE_SIF;
		if (!sif_read(file, source->arena, &sif, error))
			return false;
		if (!sif.root.size)
			return take_oci_sif(self, &sif, error);
		if (sif.cpu != CPU_UNKNOWN)
			outline->platform = platform_of_cpu(sif.cpu);
		outline->image.os = outline->platform.os;
		outline->image.architecture = outline->platform.architecture;
		self->root.offset = sif.root.offset;
		self->root.size = sif.root.size;
		if (sif.oci_config.size && !read_oci_config(self, sif.oci_config, error))
			return false;
	}
	return embedded_config_read(self->root, source->arena, &source->io, &outline->image.config, error);
}

struct source *source_of_squashfs(int descriptor, uint64_t size, const struct source_options *options,
				  struct error *error)
{
	struct squashed_source *self = source_new(sizeof(*self), SOURCE_SQUASHFS, options);
	struct source *source = &self->source;

	source->access = ACCESS_TREE;
	source->size = size;
	source->io.total = size;
	source->entries = open_root;
	source->close = close_squashed;
	self->root = (struct extent){.descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0), .size = size};
	return source_if((self->root.descriptor >= 0 || error_errno(error, "cannot open")) && take_file(self, error),
			 source);
}
