/* What `explain` prints. */
#pragma once

#include "query/explain.h"
#include "report/page.h"

void report_explain_table(const struct page *page, const struct diagnosis *diagnosis);
void report_explain_json(const struct diagnosis *diagnosis, struct text *out);
