#include "support/host_text.h"

const struct facts *test_facts(void)
{
	static const struct facts *facts;
	struct error error;

	if (!facts)
		facts = facts_load(NULL, &error);
	if (!facts)
		test_abort("%s", error.message);
	return facts;
}

const char *specs_text(const struct host_specs *specs)
{
	struct strings lines = {0};
	struct hosts hosts = {0};
	struct error error;

	vec_each(spec, specs)
		if (!spec_resolve(test_arena(), test_facts(), spec, &hosts, &error))
			return test_printf("%s", error.message);
	vec_each(host, &hosts)
		vec_push(test_arena(), &lines, host_describe(test_arena(), host));
	return strings_join(test_arena(), &lines, " | ");
}
