/* Looks up rows of the tables. */
#include "host/facts.h"

#include <strings.h>

#include "base/limits.h"

enum {
	/* Branches are numbered in fives, and Windows drivers use the numbers in between. */
	BRANCH_WIDTH = 5,
	/* Older generations will gain no compute capability. */
	FIRST_GROWING_GENERATION = 10,
};

bool numbers_contain(const struct numbers *numbers, unsigned number)
{
	vec_each(item, numbers)
		if (*item == number)
			return true;
	return false;
}

const struct toolkit *facts_toolkit(const struct facts *facts, struct version cuda)
{
	const struct toolkit *found = NULL;

	vec_each(row, &facts->toolkits)
		if (version_compare(row->cuda, cuda) <= 0)
			found = row;
	return found;
}

const struct toolkit *facts_toolkit_for_isa(const struct facts *facts, struct version isa)
{
	vec_each(row, &facts->toolkits)
		if (version_compare(row->isa, isa) >= 0)
			return row;
	return NULL;
}

const struct driver_branch *facts_branch(const struct facts *facts, struct version driver)
{
	const struct driver_branch *found = NULL;

	vec_each(row, &facts->branches)
		if (row->number <= driver.field[0])
			found = row;
	return found;
}

bool facts_driver_is_newer(const struct facts *facts, struct version driver)
{
	return driver.field[0] >= facts->branches.items[facts->branches.count - 1].number + BRANCH_WIDTH;
}

const struct architecture *facts_architecture(const struct facts *facts, unsigned sm)
{
	vec_each(row, &facts->architectures)
		if (row->sm == sm)
			return row;
	return NULL;
}

bool facts_sm_can_exist(const struct facts *facts, unsigned sm)
{
	return facts_architecture(facts, sm) || (sm_generation(sm) >= FIRST_GROWING_GENERATION && sm <= LIMIT_SM);
}

const struct cuda_error *facts_error(const struct facts *facts, unsigned number)
{
	vec_each(row, &facts->errors)
		if (row->number == number)
			return row;
	return NULL;
}

const struct brand *facts_brand(const struct facts *facts, const char *word)
{
	vec_each(row, &facts->brands)
		if (strcasecmp(row->word, word) == 0)
			return row;
	return NULL;
}

const struct jetson_release *facts_jetson_release(const struct facts *facts, struct version l4t)
{
	const struct jetson_release *found = NULL;

	vec_each(row, &facts->jetson_releases)
		if (row->l4t.field[0] == l4t.field[0] && (!found || version_compare(row->l4t, l4t) <= 0))
			found = row;
	return found;
}

const struct value *facts_table(const struct facts *facts, const char *key)
{
	vec_each(table, &facts->other_tables)
		if (strcasecmp(table->key, key) == 0)
			return table;
	return NULL;
}
