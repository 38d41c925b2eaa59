#include "scan/sweep.h"

#include <ctype.h>
#include <sys/param.h>

#include "base/limits.h"
#include "scan/cubin.h"
#include "scan/cuda_names.h"
#include "scan/probe.h"

enum {
	/* Enough for the longest string that we look for. */
	LOOKAHEAD = 96,
	/* Short enough to be in the CPU's cache still when the excerpt copies it. */
	STRIDE = 128 * 1024,
};

/* In two parts, so that this program does not itself pass for the CUDA runtime. */
static bool is_runtime_message(const char *string)
{
	const char *rest = string_after(string, "CUDA driver version is ");

	return string_equal(rest, "insufficient for CUDA runtime version");
}

static void note_library_name(struct sweep *sweep, const char *name)
{
	struct arena *arena = sweep->modules.arena;

	if (sweep->library_names.count == LIMIT_ELF_NAMES) {
		sweep->too_many_names = true;
		return;
	}
	name = arena_string(arena, name);
	map_mark(arena, &sweep->seen, name);
	vec_push(arena, &sweep->library_names, name);
}

static void note_string(struct sweep *sweep, struct cursor in)
{
	char copy[LOOKAHEAD + 1] = "";
	const char *string = memcpy(copy, in.bytes, MIN(in.size, (size_t)LOOKAHEAD));

	if (!version_known(sweep->compiler))
		sweep->compiler = version_cut(version_prefix(string_after(string, TOOLKIT_BANNER)), 2);
	if (!cursor_string_at(&in, 0, LOOKAHEAD - 1))
		return;
	sweep->runtime_message |= is_runtime_message(string);
	if (is_cuda_library_name(string) && !map_get(&sweep->seen, string))
		note_library_name(sweep, string);
}

/* `in` starts at what may be the "nv_" in a section's name. */
static void note_section_name(struct sweep *sweep, struct cursor in, uint64_t offset)
{
	static const char *const names[] = {FATBIN_SECTION, LINKER_INPUT_SECTION};
	const char *string = cursor_string_at(&in, 0, sizeof(LINKER_INPUT_SECTION));

	if (!string || sweep->section_names.count >= LIMIT_SECTION_NAMES)
		return;
	array_each(name, names) {
		size_t lead = strcspn(*name, "n");

		if (offset >= lead && strcmp(string, *name + lead) == 0)
			vec_push(sweep->modules.arena, &sweep->section_names,
				 (struct section_name){offset - lead, *name});
	}
}

const char *sweep_section_name(const struct sweep *sweep, uint64_t offset)
{
	vec_each(seen, &sweep->section_names)
		if (seen->offset == offset)
			return seen->name;
	return "";
}

/* Notes the strings that start before `limit`, up to the first fatbin magic. Returns where that is, or `limit`. */
static size_t search(struct sweep *sweep, struct chunk view, uint64_t offset, size_t limit, unsigned char before)
{
	for (size_t at = 0; (at = probe_next(view, at, limit)) < limit; at++) {
		struct cursor here = cursor_over(view.bytes + at, view.size - at);

		if (fatbin_has_magic((struct chunk){here.bytes, here.size}))
			return at;
		if (view.bytes[at] == 'n')
			note_section_name(sweep, here, offset + at);
		else if (!isprint(at ? view.bytes[at - 1] : before))
			note_string(sweep, here);
	}
	return limit;
}

void sweep_file(struct sweep *sweep, struct reader *in)
{
	unsigned char before = 0;

	for (struct chunk view; (view = reader_view(in, LOOKAHEAD)).size;) {
		size_t limit = view.size < LOOKAHEAD ? view.size : MIN(view.size - LOOKAHEAD + 1, (size_t)STRIDE);
		size_t stop = search(sweep, view, in->position, limit, before);

		before = stop == limit ? view.bytes[limit - 1] : 0;
		reader_skip(in, stop);
		if (stop < limit)
			modules_read(&sweep->modules, in);
	}
}
