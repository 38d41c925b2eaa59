/* What `requires` prints, after matrix_blame_limits(). */
#pragma once

#include "query/support_matrix.h"
#include "report/page.h"

void report_requires_table(const struct page *page, const struct support_matrix *matrix);
void report_requires_json(const struct support_matrix *matrix, struct text *out);
void report_requires_k8s(const struct support_matrix *matrix, struct text *out);
