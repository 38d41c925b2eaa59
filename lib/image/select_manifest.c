#include "image/select_manifest.h"

#include "image/candidates.h"

/* One that cannot be opened comes last, but it does come: its platform must not be reported as missing. */
static unsigned rank_of(const struct candidate *candidate, const struct platform *wanted)
{
	unsigned rank = platform_rank(&candidate->platform, wanted);

	return rank && candidate->unsupported ? 1 : 2 * rank;
}

static const struct candidate *best_for(const struct candidates *candidates, const struct platform *wanted)
{
	const struct candidate *best = NULL;

	vec_each(candidate, candidates)
		if (rank_of(candidate, wanted) > (best ? rank_of(best, wanted) : 0))
			best = candidate;
	return best;
}

/* Two separate images, as opposed to two builds of one that an index lists in its order of preference. */
static bool rivals(const struct candidate *one, const struct candidate *other)
{
	return one->position != other->position && !(one->platform_listed && other->platform_listed &&
						     string_equal(one->name, other->name) && !one->index_digest);
}

static bool check_unambiguous(const struct candidates *candidates, const struct candidate *best,
			      const struct platform *wanted, struct arena *arena, struct error *error)
{
	struct strings names = {0};

	vec_each(other, candidates)
		if (other == best ||
		    (!other->unsupported && rivals(best, other) && platform_rank(&other->platform, wanted) &&
		     platform_rank(&other->platform, &(struct platform){.architecture = best->platform.architecture})))
			vec_push(arena, &names,
				 other->name ? other->name : arena_printf(arena, "@%zu", other->position));
	return names.count < 2 ||
	       error_set(error, ERROR_USAGE, "it holds several images; add a colon and one of these to its path: %s",
			 strings_join(arena, &names, ", "));
}

static struct strings platforms_of(const struct candidates *candidates, struct arena *arena)
{
	struct strings names = {0};
	struct map seen = {0};

	vec_each(candidate, candidates) {
		const char *name = platform_name(arena, &candidate->platform);

		if (map_mark(arena, &seen, name))
			vec_push(arena, &names, name);
	}
	return names;
}

bool choose_image(struct store *store, const char *selector, const struct platform *wanted, struct arena *arena,
		  struct description *description, struct error *error)
{
	struct candidates candidates = {0};

	if (!candidates_list(store, selector, arena, &candidates, error))
		return false;
	const struct candidate *best = best_for(&candidates, wanted), *shown = best ? best : &candidates.items[0];
	bool indexed = candidates.count > 1 || shown->index_digest;

	*description = (struct description){0};
	if (best && !check_unambiguous(&candidates, best, wanted, arena, error))
		return false;
	if ((best || !indexed) && !candidate_describe(store, shown, arena, description, error))
		return false;
	description->image.platform_missing = !best;
	description->image.index_digest = shown->index_digest;
	if (indexed)
		description->image.platforms = platforms_of(&candidates, arena);
	return true;
}
