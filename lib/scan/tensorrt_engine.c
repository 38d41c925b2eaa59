#include "scan/tensorrt_engine.h"

#include "base/cursor.h"
#include "base/limits.h"

enum {
	VERSION_OFFSET = 24,
	/* Older engines keep something else there. */
	FIRST_MAJOR = 8,
	LAST_MAJOR = 30,
};

size_t engine_preface_size(struct chunk head)
{
	struct cursor in = cursor_over(head.bytes, head.size);
	uint32_t length = cursor_u32(&in);
	const unsigned char *json = cursor_take(&in, 2);

	if (!json || memcmp(json, "{\"", 2) != 0 || length > LIMIT_PEEK - sizeof(length) - ENGINE_HEADER_SIZE)
		return 0;
	return sizeof(length) + length;
}

bool engine_read(struct chunk head, size_t offset, struct version *version)
{
	struct cursor all = cursor_over(head.bytes, head.size), in = cursor_slice(&all, offset, ENGINE_HEADER_SIZE);
	const unsigned char *header = cursor_take(&in, VERSION_OFFSET);

	/* The zero tells it from text that happens to start with these letters. */
	if (!header || (memcmp(header, "ftrt", 4) != 0 && memcmp(header, "ptrt", 4) != 0) ||
	    !memchr(header, 0, VERSION_OFFSET))
		return false;
	struct version found = {.count = VERSION_FIELDS};

	for (size_t i = 0; i < VERSION_FIELDS; i++)
		found.field[i] = cursor_u8(&in);
	bool plausible = header[0] == 'f' && found.field[0] >= FIRST_MAJOR && found.field[0] <= LAST_MAJOR;

	*version = plausible ? found : (struct version){0};
	return true;
}
