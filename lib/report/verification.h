/* What `verify` prints. */
#pragma once

#include "report/page.h"
#include "verify/verify.h"

/* "agree", "disagree", or "unknown" if some device code, or all, was not checked. */
const char *verification_outcome(const struct verification *result);

void report_verification(const struct page *page, const struct facts *facts, const struct image *image,
			 const struct verification *result);
void report_verification_json(struct arena *arena, const struct image *image, const struct verification *result,
			      struct text *out);
