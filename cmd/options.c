#include "options.h"

#include "base/spelling.h"
#include "command.h"

static const struct flag *find_option(struct arena *arena, const struct command *command, const char *flag,
				      struct error *error)
{
	struct strings valid = {0};

	array_each(option, flags) {
		bool named = string_equal(string_after(flag, "--"), option->name);

		if (named && flag_is_taken(command, option))
			return option;
		if (named) {
			error_format(error, ERROR_USAGE, "%s does not take %s; see cudafit %s --help", command->name,
				     flag, command->name);
			return NULL;
		}
		if (flag_is_taken(command, option))
			vec_push(arena, &valid, option->name);
	}
	const char *nearest = spelling_nearest(flag + strspn(flag, "-"), valid.items, valid.count);

	if (nearest)
		error_format(error, ERROR_USAGE, "unknown flag %s; did you mean --%s?", flag, nearest);
	else
		error_format(error, ERROR_USAGE, "unknown flag %s; see cudafit %s --help", flag, command->name);
	return NULL;
}

struct words {
	char *const *next, *const *end;
	bool given[OPTION_COUNT];
};

static bool parse_flag(struct setting setting, const char *word, struct words *words, struct error *error)
{
	const char *equals = strchr(word, '=');
	const char *flag = equals ? arena_bytes(setting.arena, word, (size_t)(equals - word)) : word;
	const struct flag *option = find_option(setting.arena, setting.command, flag, error);

	if (!option)
		return false;
	if (!option->value && equals)
		return error_set(error, ERROR_USAGE, "%s takes no value", flag);
	if (equals)
		setting.value = equals + 1;
	else if (option->value && words->next < words->end && !string_starts(*words->next, "--"))
		setting.value = *words->next++;
	if (option->value && (!setting.value || !*setting.value))
		return error_set(error, ERROR_USAGE, "%s needs a value: %s %s", flag, flag, option->value);
	if (option->value && words->given[option - flags] && !flag_repeats(option))
		return error_set(error, ERROR_USAGE, "%s is given twice, and takes one value", flag);
	words->given[option - flags] = true;
	setting.field = (char *)setting.options + option->field;
	return option->set(&setting, error) || error_wrap(error, "%s", flag);
}

static bool check_whole(const struct command *command, const struct options *options, struct error *error)
{
	const struct strings *operands = &options->operands;

	if (operands->count < command->fewest_operands)
		return error_set(error, ERROR_USAGE, "usage: cudafit %s %s; see cudafit %s --help", command->name,
				 command->operands, command->name);
	if (operands->count > command->most_operands)
		return error_set(error, ERROR_USAGE,
				 "did not expect \"%s\" (put a value with spaces in quotes); usage: cudafit %s %s",
				 operands->items[command->most_operands], command->name, command->operands);
	if (strings_contain(operands, ""))
		return error_set(error, ERROR_USAGE, "an argument is empty; usage: cudafit %s %s", command->name,
				 command->operands);
	if (options->no_policy && options->policies.count)
		return error_set(error, ERROR_USAGE, "--policy and --no-policy cannot be used together");
	if (options->only && options->trust_forecast)
		return error_set(error, ERROR_USAGE,
				 "--only and --trust-forecast cannot be used together, because a forecast covers the "
				 "whole image");
	size_t readers = (size_t)string_equal(options->images_from, "-") + strings_contain(&options->hosts, "-") +
			 strings_contain(&options->policies, "-") + strings_contain(&options->workloads, "-") +
			 string_equal(options->baseline, "-");

	vec_each(operand, operands)
		readers += string_equal(*operand, "-");
	return readers <= 1 || error_set(error, ERROR_USAGE, "only one argument can be standard input (-)");
}

bool options_parse(struct arena *arena, const struct command *command, char *const *words, size_t count,
		   struct options *options, struct error *error)
{
	struct setting setting = {arena, command, options};
	struct words rest = {words, words + count};
	bool flags_ended = false;

	*options = (struct options){.fail_on = VERDICT_FAIL};
	if (command->formats)
		options->format = (enum format)__builtin_ctz(command->formats);
	while (rest.next < rest.end && !options->help) {
		const char *word = *rest.next++;

		if (flags_ended || word[0] != '-' || !word[1])
			vec_push(arena, &options->operands, word);
		else if (string_equal(word, "--"))
			flags_ended = true;
		else if (!parse_flag(setting, string_equal(word, "-h") ? "--help" : word, &rest, error))
			return false;
	}
	if (string_equal(options->output, "-"))
		options->output = NULL;
	return options->help || check_whole(command, options, error);
}
