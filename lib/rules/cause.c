#include "rules/families.h"

void cause_add(const struct scene *scene, struct causes *causes, struct cause cause)
{
	vec_push(scene->arena, causes, cause);
}

const char *cause_path(const struct cause *cause)
{
	return cause->unit ? cause->unit->path : cause->path;
}

bool is_judged(const struct scene *scene, const struct unit *unit)
{
	if (unit->foreign)
		return false;
	if (unit->role != ROLE_TOOLING && (unit->role != ROLE_OPTIONAL || unit_is_elf(unit)))
		return true;
	vec_each(program, &scene->links->entry.units)
		if (*program == unit)
			return true;
	return unit == scene->links->options.only;
}

static const struct family {
	void (*check)(const struct scene *scene, struct causes *causes);
	bool reads_files;
} families[] = {
	{check_metadata, false},         {check_admission, false},       {check_image, true},
	{check_driver_in_effect, true},  {check_host_libraries, true},   {check_jetson, true},
	{check_jetpack_libraries, true}, {check_runtime_versions, true}, {check_device_code, true},
	{check_missing_libraries, true}, {check_library_versions, true}, {check_frameworks, true},
};

struct causes rules_apply(const struct scene *scene)
{
	struct causes causes = {0};

	if (check_platform(scene, &causes))
		array_each(family, families)
			if (!family->reads_files || !scene->stack->inventory->image.metadata_only)
				family->check(scene, &causes);
	return causes;
}
