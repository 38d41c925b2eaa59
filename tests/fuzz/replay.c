/* Runs a fuzz target over saved inputs, without libFuzzer: replay NAME FILE... */
#include <string.h>

#include "base/file.h"
#include "base/limits.h"
#include "fuzz/fuzz.h"

static bool replay(const char *path)
{
	auto_text struct text input = {0};
	struct error error;

	if (!file_read(path, MIB(64), &input, &error)) {
		fprintf(stderr, "%s\n", error.message);
		return false;
	}
	/* A block of exactly its size, so that a sanitizer sees a read past the end. */
	auto_free uint8_t *data = memory_new(input.length, 1);

	LLVMFuzzerTestOneInput(memcpy(data, text_string(&input), input.length), input.length);
	return true;
}

int main(int count, char **arguments)
{
	if (count < 3) {
		fprintf(stderr, "%s: no seeds to replay\n", arguments[0]);
		return EXIT_FAILURE;
	}
	for (int i = 2; i < count; i++)
		if (!replay(arguments[i]))
			return EXIT_FAILURE;
	printf("Replayed %d seeds of %s\n", count - 2, arguments[1]);
	return EXIT_SUCCESS;
}
