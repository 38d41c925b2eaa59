/* What `requires` prints, after chart_blame_limits(). */
#pragma once

#include "query/support_matrix.h"
#include "report/page.h"

void report_requires_table(const struct page *page, const struct chart *chart);
void report_requires_json(const struct chart *chart, struct text *out);
void report_requires_k8s(const struct chart *chart, struct text *out);
