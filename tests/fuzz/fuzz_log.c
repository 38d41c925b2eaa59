/* The same bytes as a log for `explain`, and as a layer's history entry. */
#include "base/escape.h"
#include "fuzz/fuzz.h"
#include "query/explain.h"
#include "report/finding.h"
#include "report/layout.h"

static const struct explanations *known_errors(void)
{
	static const struct facts *facts;
	static struct explanations explanations;
	struct error error;

	if (!facts) {
		facts = facts_load(&(struct strings){0}, &error);
		fuzz_require(facts && explanations_read(facts->arena, facts, &explanations, &error));
	}
	return &explanations;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	auto_arena struct arena *arena = arena_new();
	auto_text struct text wrapped = {0};
	struct diagnosis diagnosis = {0};
	const char *text = arena_bytes(arena, data, size);

	diagnosis_start(arena, known_errors(), text, size, &diagnosis);
	fuzz_require(diagnosis.errors.count <= known_errors()->count);
	layout_wrap(&wrapped, "", 2, escape_text(arena, dockerfile_step(arena, text)));
	fuzz_require(string_ends(text_string(&wrapped), "\n"));
	return 0;
}
