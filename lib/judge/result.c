#include "judge/result.h"

const char *verdict_name(enum verdict verdict)
{
	static const char *const names[] = {[VERDICT_PASS] = "pass",
					    [VERDICT_WARN] = "warn",
					    [VERDICT_UNKNOWN] = "unknown",
					    [VERDICT_FAIL] = "fail",
					    [VERDICT_ERROR] = "error"};

	return names[verdict];
}
