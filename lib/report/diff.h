/* What `diff` prints. */
#pragma once

#include "query/diff.h"
#include "report/page.h"

void report_diff_table(const struct page *page, const struct difference *difference);
void report_diff_json(const struct difference *difference, struct text *out);
