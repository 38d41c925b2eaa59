/* Limits on what a report holds. */
#pragma once

/* GitHub code scanning refuses a run with more results. The gravest are kept. */
#define LIMIT_SARIF_RESULTS 25000
