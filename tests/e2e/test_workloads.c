/* --workloads, and the hosts on which an image is judged. */
#include "support/documents.h"
#include "support/examples.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/nvidia_images.h"
#include "support/scratch.h"
#include "support/suite.h"

#define NODES "tests/fixtures/cluster/nodes.json"

static const char *pod(const char *name, const char *image, const char *pod_keys, const char *container_keys)
{
	return test_printf("---\nkind: Pod\nmetadata: {name: %s}\nspec: {%s containers: [{name: c, image: \"%s\", %s "
			   "resources: {limits: {nvidia.com/gpu: 1}}}]}\n",
			   name, pod_keys, image, container_keys);
}

/* The value at `path` in each result, joined. */
static const char *from_each_result(const struct run *run, const char *path)
{
	const json_t *results = json_at(run_json(run), "results");
	struct strings values = {0};

	for (size_t i = 0; i < json_array_size(results); i++)
		vec_push(test_arena(), &values, json_string_value(json_at(json_array_get(results, i), path)));
	return strings_join(test_arena(), &values, " ");
}

#define AFFINITY(terms)                                                                                                \
	"affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" terms "]}}}" \
	","
#define TERM(key, relation, values)                                                                                    \
	"{matchExpressions: [{key: " key ", operator: " relation ", values: [" values "]}]},"

static const char *const placements[][2] = {
	{"", "l4 h100"},
	{"nodeName: training-1,", "h100"},
	{"nodeSelector: {pool: serving},", "l4"},
	{"nodeName: training-1, nodeSelector: {pool: serving},", ""},
	{AFFINITY(TERM("pool", "NotIn", "serving")), "h100"},
	{AFFINITY(TERM("absent", "NotIn", "x")), "l4 h100"},
	{AFFINITY(TERM("absent", "Exists", "") TERM("pool", "In", "serving, other")), "l4"},
	{AFFINITY(TERM("nvidia.com/gpu.count", "Gt", "\"1\"")), "h100"},
	{AFFINITY(TERM("nvidia.com/cuda.driver-version.major", "Lt", "\"550\"")), ""},
	{AFFINITY("{matchFields: [{key: metadata.name, operator: In, values: [serving-1]}]}"), "l4"},
	{AFFINITY("{}"), ""},
};

/* The nodes are labelled with driver 535, which --driver replaces. */
START_TEST(a_pod_is_judged_only_where_it_may_be_scheduled)
{
	const char *pods = pod("p", recipe_layout(healthy_example()), placements[_i][0], "");
	const struct run *run = cudafit_with(STRINGS("check", "--workloads", "-", "--host", repository_file(NODES),
						     "--driver", "580", "--format", "json"),
					     .input = bytes_of(pods));

	ck_assert_str_eq(from_each_result(run, "host.name"), placements[_i][1]);
	assert_status(run, *placements[_i][1] ? 0 : 3);
	ck_assert_uint_eq(json_array_size(json_at(run_json(run), "not_judged")), !*placements[_i][1]);
}
END_TEST

/* NGC's start-up script switches the compat driver on, and a Pod's `command` goes round it. */
START_TEST(a_pods_command_changes_the_verdict_on_an_ngc_image)
{
	struct recipe *recipe = default_target_example();

	install_ngc_start_up(recipe);
	const char *image = recipe_layout(recipe);
	const char *pods =
		test_printf("%s%s%s", pod("a", image, "", "args: [python3],"),
			    pod("b", image, "", "command: [python3],"), pod("c", image, "", "args: [python3],"));
	const char *file = scratch_file("pods.yaml", bytes_of(pods));
	const struct run *run =
		cudafit("check", "--workloads", file, "--gpu", "A100", "--driver", "470", "--format", "json");

	assert_status(run, 1);
	ck_assert_str_eq(from_each_result(run, "workload.name"), "a c b");
	ck_assert_str_eq(from_each_result(run, "verdict"), "warn warn fail");
	assert_status(run_validator("report", run->out), 0);
	run = cudafit("check", "--workloads", file, "--gpu", "A100", "--driver", "470");
	assert_prints(run, "Pod a, container c and 1 more|in     Pod b, container c|3 GPU containers: 2 expected to "
			   "run, 1 failing");
}
END_TEST

static const char *const formats[] = {"table", "sarif", "junit", "markdown"};

START_TEST(every_format_names_the_workload)
{
	const char *compose =
		test_printf("services:\n  trainer:\n    image: %s\n    gpus: all\n  db: {image: ./absent}\n",
			    recipe_layout(default_target_example()));
	const struct run *run = cudafit("check", "--workloads", scratch_file("compose.yaml", bytes_of(compose)),
					"--gpu", "A100", "--driver", "470", "--format", formats[_i]);

	assert_status(run, 1);
	assert_prints(run, string_equal(formats[_i], "sarif") ? "service trainer|compose.yaml|\"startLine\": 3"
							      : "service trainer");
}
END_TEST

START_TEST(a_baseline_excuses_a_finding_only_for_the_workload_that_had_it)
{
	struct recipe *recipe = healthy_example();
	const char *compat =
		test_printf("env: [{name: LD_LIBRARY_PATH, value: %s}],", install_compat_package(recipe, "12.4"));
	const char *image = recipe_layout(recipe);
	const char *before = scratch_file(
		"pods.yaml", bytes_of(test_printf("%s%s", pod("a", image, "", compat), pod("b", image, "", ""))));
	const char *after = scratch_file(
		"pods.yaml", bytes_of(test_printf("%s%s", pod("a", image, "", compat), pod("b", image, "", compat))));
	const struct run *old =
		cudafit("check", "--workloads", before, "--gpu", "H100", "--driver", "580", "--format", "json");
	const char *baseline = scratch_file("old.json", bytes_of(old->out));

	ck_assert_str_eq(from_each_result(old, "verdict"), "fail pass");
	assert_status(
		cudafit("check", "--workloads", before, "--gpu", "H100", "--driver", "580", "--baseline", baseline), 0);
	assert_status(
		cudafit("check", "--workloads", after, "--gpu", "H100", "--driver", "580", "--baseline", baseline), 1);
}
END_TEST

static const struct run *check_both(const char *policy, const char *format)
{
	const char *folder = scratch_folder();

	recipe_layout_at(healthy_example(), test_printf("%s/server", folder));
	recipe_layout_at(older_jetson_example(), test_printf("%s/robot", folder));
	scratch_write(folder, ".cudafit.yaml", bytes_of(policy));
	return cudafit_with(STRINGS("check", "./server", "oci:./robot:latest", "--format", format), .folder = folder);
}

START_TEST(one_policy_holds_servers_and_jetsons)
{
	const struct run *run =
		check_both("hosts:\n- {name: cloud, gpu: p5.48xlarge, driver: 550, images: '**/server'}\n"
			   "- {name: camera, gpu: Jetson TX2, jetpack: 3.3, images: [./robot]}",
			   "json");

	assert_status(run, 0);
	ck_assert_str_eq(from_each_result(run, "host.name"), "cloud camera");
	run = check_both("hosts: [{name: cloud, gpu: H100, driver: 550, images: '**/server'}]", "table");
	assert_status(run, 3);
	assert_prints(run, "no host lists it under `images`");
}
END_TEST

static const char *const excuses[] = {"ignore: [{rule: wrong-platform, reason: mixed fleet}]",
				      "rules: {wrong-platform: off}"};

START_TEST(an_excused_wrong_platform_is_no_pass)
{
	const char *hosts = "hosts:\n- {name: cloud, gpu: H100, driver: 550}\n";
	const struct run *run = check_both(
		test_printf("%s- {name: camera, gpu: Jetson TX2, jetpack: 3.3}\n%s", hosts, excuses[_i]), "json");

	assert_status(run, 0);
	ck_assert_str_eq(from_each_result(run, "host.name"), "cloud camera");
	assert_prints(run, "Not judged on camera|Not judged on cloud");
	assert_status(check_both(test_printf("%s%s", hosts, excuses[_i]), "table"), 3);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("workloads", &tests);

	tcase_add_loop_test(tests, a_pod_is_judged_only_where_it_may_be_scheduled, 0, ARRAY_LENGTH(placements));
	tcase_add_test(tests, a_pods_command_changes_the_verdict_on_an_ngc_image);
	tcase_add_loop_test(tests, every_format_names_the_workload, 0, ARRAY_LENGTH(formats));
	tcase_add_test(tests, a_baseline_excuses_a_finding_only_for_the_workload_that_had_it);
	tcase_add_test(tests, one_policy_holds_servers_and_jetsons);
	tcase_add_loop_test(tests, an_excused_wrong_platform_is_no_pass, 0, ARRAY_LENGTH(excuses));
	return suite;
}
