#include "support/suite.h"

#include <stdbool.h>
#include <stdlib.h>

/* Only there to end a hung test: sanitizers and emulators are slow. */
enum { TIMEOUT_SECONDS = 300 };

Suite *suite_with_case(const char *name, TCase **tests)
{
	Suite *suite = suite_create(name);

	*tests = tcase_create(name);
	tcase_set_timeout(*tests, TIMEOUT_SECONDS);
	suite_add_tcase(suite, *tests);
	return suite;
}

int main(void)
{
	SRunner *runner = srunner_create(test_suite());

	srunner_run_all(runner, CK_ENV);
	bool passed = srunner_ntests_failed(runner) == 0 && srunner_ntests_run(runner) > 0;

	srunner_free(runner);
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
