#include "scan/sweep.h"

#include <ctype.h>
#include <sys/param.h>

#include "scan/cubin.h"
#include "scan/cuda_names.h"
#include "scan/limits.h"

enum {
	/* Enough for the longest string that we look for. */
	LOOKAHEAD = 96,
	/* Short enough to be in the CPU's cache still when the excerpt copies it. */
	STRIDE = 128 * 1024,
	BLOCK = 64,
};

/* The compiler turns these into SSE2 or NEON. */
typedef unsigned char lanes __attribute__((vector_size(16)));
typedef uint64_t lane_pair __attribute__((vector_size(16)));

/* Tests the first and third byte of the fatbin magic, "lib", "CUDA" and "Cuda", on single bytes or on vectors. */
#define MAY_START(first, third)                                                                                        \
	((((first) == 0x50) & ((third) == 0x55)) | (((first) == 'l') & ((third) == 'b')) |                             \
	 (((first) == 'C') & (((third) | 0x20) == 'd')))

/* Reads BLOCK + 2 bytes. */
static inline bool block_has_candidate(const unsigned char *bytes)
{
	lane_pair any = {0};

#pragma GCC unroll 4
	for (size_t at = 0; at < BLOCK; at += sizeof(lanes)) {
		lanes first, third;

		memcpy(&first, bytes + at, sizeof(first));
		memcpy(&third, bytes + at + 2, sizeof(third));
		any |= (lane_pair)MAY_START(first, third);
	}
	return any[0] | any[1];
}

/* In two parts, so that this program does not itself pass for the CUDA runtime. */
static bool is_runtime_message(const char *string)
{
	const char *rest = string_after(string, "CUDA driver version is ");

	return string_equal(rest, "insufficient for CUDA runtime version");
}

static void note_string(struct sweep *sweep, struct cursor in)
{
	struct arena *arena = sweep->modules.arena;
	char copy[LOOKAHEAD + 1] = "";
	const char *string = memcpy(copy, in.bytes, MIN(in.size, (size_t)LOOKAHEAD));

	if (!version_known(sweep->compiler))
		sweep->compiler = version_cut(version_prefix(string_after(string, TOOLKIT_BANNER)), 2);
	if (!cursor_string_at(&in, 0, LOOKAHEAD - 1))
		return;
	sweep->runtime_message |= is_runtime_message(string);
	if (is_cuda_library_name(string) && sweep->library_names.count < LIMIT_ELF_NAMES &&
	    !map_get(&sweep->seen, string)) {
		string = arena_string(arena, string);
		map_mark(arena, &sweep->seen, string);
		vec_push(arena, &sweep->library_names, string);
	}
}

/* Notes the strings that start before `limit`, up to the first fatbin magic. Returns where that is, or `limit`. */
static size_t search(struct sweep *sweep, struct chunk view, size_t limit, unsigned char before)
{
	const unsigned char *bytes = view.bytes;

	for (size_t at = 0; at < limit;) {
		while (at < limit && at + BLOCK + 2 <= view.size && !block_has_candidate(bytes + at))
			at += BLOCK;
		for (size_t end = MIN(at + BLOCK, limit); at < end; at++) {
			if (at + 2 >= view.size || !MAY_START(bytes[at], bytes[at + 2]))
				continue;
			if (fatbin_has_magic((struct chunk){bytes + at, view.size - at}))
				return at;
			if (!isprint(at ? bytes[at - 1] : before))
				note_string(sweep, cursor_over(bytes + at, view.size - at));
		}
	}
	return limit;
}

void sweep_file(struct sweep *sweep, struct reader *in)
{
	unsigned char before = 0;

	for (struct chunk view; (view = reader_view(in, LOOKAHEAD)).size;) {
		size_t limit = view.size < LOOKAHEAD ? view.size : MIN(view.size - LOOKAHEAD + 1, (size_t)STRIDE);
		size_t stop = search(sweep, view, limit, before);

		before = stop == limit ? view.bytes[limit - 1] : 0;
		reader_skip(in, stop);
		if (stop < limit)
			modules_read(&sweep->modules, in);
	}
}
