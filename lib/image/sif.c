#include "image/sif.h"

#include "base/cursor.h"
#include "base/limits.h"
#include "io/digest.h"

/* From sylabs/sif. Nothing is padded. */
enum {
	HEADER_SIZE = 128,
	HEADER_ARCHITECTURE = 45,
	HEADER_DESCRIPTOR_COUNT = 88,
	DESCRIPTOR_SIZE = 585,
	DESCRIPTOR_OFFSET = 17,
	DESCRIPTOR_NAME = 73,
	DESCRIPTOR_EXTRA = 201,
	NAME_SIZE = 128,
	EXTRA_SIZE = 384,
	TYPE_PARTITION = 0x4004,
	TYPE_JSON = 0x4006,
	TYPE_OCI_INDEX = 0x400a,
	TYPE_OCI_BLOB = 0x400b,
	ROLE_PRIMARY = 2,
	ROLE_OVERLAY = 4,
	SYSTEM_SQUASHFS = 1,
	SYSTEM_EXT3 = 2,
};

static bool read_at(struct stream *file, uint64_t offset, void *buffer, size_t size, struct error *error)
{
	size_t got;

	if (!fits_within(offset, size, file->size))
		return error_set(error, ERROR_DAMAGED, "the SIF is cut short");
	file->seek(file, offset);
	return stream_fill(file, buffer, size, &got, error);
}

static enum cpu cpu_of_code(const char *code)
{
	if (!code || string_equal(code, "00") || !*code)
		return CPU_UNKNOWN;
	return string_equal(code, "02")   ? CPU_AMD64
	       : string_equal(code, "04") ? CPU_ARM64
	       : string_equal(code, "06") ? CPU_PPC64LE
					  : CPU_OTHER;
}

static bool take_partition(struct cursor *in, struct sif_object object, struct sif *sif, struct error *error)
{
	cursor_seek(in, DESCRIPTOR_EXTRA);
	uint32_t system = cursor_u32(in), role = cursor_u32(in);

	/* What runs would be the root with the overlay's changes, so the root alone is the wrong thing to judge. */
	if (role == ROLE_OVERLAY)
		return error_set(error, ERROR_UNSUPPORTED,
				 "the SIF has a writable overlay, which is not read; remove it with apptainer sif del");
	if (role != ROLE_PRIMARY)
		return true;
	if (system != SYSTEM_SQUASHFS)
		return error_set(error, ERROR_UNSUPPORTED, "the SIF's file system is %s; only plain SquashFS is read",
				 system == SYSTEM_EXT3 ? "ext3" : "encrypted or unknown");
	sif->root = object;
	return true;
}

static bool take_descriptor(struct cursor in, uint64_t file_size, struct arena *arena, struct sif *sif,
			    struct error *error)
{
	uint32_t type = cursor_u32(&in);
	struct sif_object object = {0};

	if (!cursor_u8(&in))
		return true;
	cursor_seek(&in, DESCRIPTOR_OFFSET);
	object.offset = cursor_u64(&in);
	object.size = cursor_u64(&in);
	if (!fits_within(object.offset, object.size, file_size))
		return error_set(error, ERROR_DAMAGED, "the SIF is cut short");
	const char *digest = cursor_string_at(&in, DESCRIPTOR_EXTRA, EXTRA_SIZE - 1);

	if (type == TYPE_JSON && string_equal(cursor_string_at(&in, DESCRIPTOR_NAME, NAME_SIZE - 1), "oci-config.json"))
		sif->oci_config = object;
	if (type == TYPE_OCI_INDEX)
		sif->oci_index = object;
	if (type == TYPE_OCI_BLOB && digest_valid(digest))
		vec_push(arena, &sif->oci_blobs,
			 (struct sif_object){object.offset, object.size, arena_string(arena, digest)});
	return type != TYPE_PARTITION || take_partition(&in, object, sif, error);
}

bool sif_read(struct stream *file, struct arena *arena, struct sif *sif, struct error *error)
{
	unsigned char header[HEADER_SIZE] = {0}, descriptor[DESCRIPTOR_SIZE];
	struct cursor in = cursor_over(header, sizeof(header));

	if (!read_at(file, 0, header, sizeof(header), error))
		return false;
	*sif = (struct sif){.cpu = cpu_of_code(cursor_string_at(&in, HEADER_ARCHITECTURE, 2))};
	cursor_seek(&in, HEADER_DESCRIPTOR_COUNT);
	uint64_t count = cursor_u64(&in), table = cursor_u64(&in);

	if (count > LIMIT_SIF_DESCRIPTORS)
		return error_set(error, ERROR_LIMIT, "the SIF has more than the limit of %d objects",
				 LIMIT_SIF_DESCRIPTORS);
	for (uint64_t i = 0; i < count; i++)
		if (!read_at(file, table + i * DESCRIPTOR_SIZE, descriptor, sizeof(descriptor), error) ||
		    !take_descriptor(cursor_over(descriptor, sizeof(descriptor)), file->size, arena, sif, error))
			return false;
	return sif->root.size || sif->oci_index.size ||
	       error_set(error, ERROR_UNSUPPORTED, "the SIF holds no root file system");
}
