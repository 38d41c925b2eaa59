/* `verify` against a stand-in driver that repeats what a real H100 answered. */
#include "support/elf_writer.h"
#include "support/expect.h"
#include "support/fake_machine.h"
#include "support/modules.h"
#include "support/scratch.h"
#include "support/suite.h"

#define MODULES DRIVER_TRUTH "/modules"
#define FITS "cuda13.0-sm_90.fatbin"
#define TOO_OLD "cuda13.0-sm_80.fatbin"
#define PTX_ONLY "cuda13.0-compute_90.fatbin"
#define TOO_NEW "cuda13.2-compute_90.fatbin"

static const char *modules_folder(void)
{
	auto_free char *path = realpath(MODULES, NULL);

	return test_printf("%s", path);
}

/* An H100 that answers as in that column of modules.tsv, except for the module `odd`. */
static struct fake_machine h100(size_t column, const char *odd, const char *odd_answer)
{
	struct strings rows = strings_split(test_arena(), bytes_read(DRIVER_TRUTH "/modules.tsv").data, "\n");
	auto_text struct text answers = {0};

	if (odd)
		text_printf(&answers, "%s %s/%s\n", odd_answer, modules_folder(), odd);
	for (size_t i = 1; i < rows.count && *rows.items[i]; i++) {
		struct strings cells = strings_split(test_arena(), rows.items[i], "\t");

		text_printf(&answers, "%s %s/%s\n", cells.items[column], modules_folder(), cells.items[0]);
	}
	return (struct fake_machine){"NVIDIA H100 80GB HBM3:90:14", "580.178.04", column == 1 ? "13000" : "13020",
				     .answers = scratch_file("answers", bytes_take(&answers))};
}

static json_int_t count_of(const struct run *run, const char *key)
{
	return json_integer_value(json_at(run_json(run), key));
}

/* Three sets of targets in five modules, and linker input that no driver would take. */
static struct bytes library(void)
{
	struct bytes twice = bytes_join(real_module(FITS), real_module(TOO_OLD));

	return elf_library(.modules = bytes_join(bytes_join(twice, twice), real_module(TOO_NEW)),
			   .sections = {{"__nv_relfatbin", module_for("12.4", "sm_75 sm_90")}});
}

START_TEST(agrees_on_every_measured_module)
{
	struct fake_machine machine = h100((size_t)_i, NULL, NULL);
	const struct run *run = cudafit_on(&machine, "verify", modules_folder(), "--format", "json");

	assert_status(run, 0);
	ck_assert_int_eq(count_of(run, "modules"), 61);
	ck_assert_int_eq(count_of(run, "loaded") + count_of(run, "refused"), 61);
}
END_TEST

START_TEST(loads_one_module_of_each_set_or_all)
{
	struct fake_machine machine = h100(1, NULL, NULL);
	const char *path = scratch_file("libkernels.so", library());
	const struct run *run = cudafit_on(&machine, "verify", path);

	assert_status(run, 0);
	assert_prints(run, "agrees on 3 modules in 1 file: 1 loaded and 2 refused");
	run = cudafit_on(&machine, "verify", path, "--all");
	assert_status(run, 0);
	assert_prints(run, "agrees on 5 modules in 1 file: 2 loaded and 3 refused");
}
END_TEST

START_TEST(reads_only_what_the_merged_image_holds)
{
	struct fake_machine machine = h100(1, TOO_OLD, "crash");
	struct recipe *image = recipe_new(CPU_AMD64);

	recipe_step(image, "COPY old /app");
	recipe_file(image, "/app/libreplaced.so", library());
	recipe_file(image, "/app/libdeleted.so", library());
	recipe_file(image, "/app/libkept.so", elf_library(.modules = real_module(TOO_NEW)));
	recipe_hard_link(image, "/app/libalias.so", "/app/libkept.so");
	recipe_step(image, "RUN update");
	recipe_file(image, "/app/libreplaced.so", elf_library(.modules = real_module(FITS)));
	recipe_delete(image, "/app/libdeleted.so");
	const struct run *run = cudafit_on(&machine, "verify", recipe_layout(image), "--all");

	assert_status(run, 0);
	assert_prints(run, "2 modules in 2 files: 1 loaded and 1 refused");
}
END_TEST

static const char *const odd_answers[][2] = {
	{"200", "Driver:    error 200, device kernel image is invalid"},
	{"crash", "Driver:    crashed (Segmentation fault)"},
	{"exit", "Driver:    ended the process"},
	{"226", "Driver:    error 226"},
	{"700", "Driver:    error 700"},
};

START_TEST(a_disagreement_or_crash_is_a_result_and_the_rest_is_still_checked)
{
	struct fake_machine machine = h100(1, FITS, odd_answers[_i][0]);
	const struct run *run = cudafit_on(&machine, "verify", scratch_file("libkernels.so", library()), "--all");

	assert_status(run, 1);
	assert_prints(run, "libkernels.so|2 modules with sm_90|.nv_fatbin|Predicted: loads|driver 580.178.04");
	assert_prints(run, odd_answers[_i][1]);
	assert_prints(run, "disagrees on 2 of 5 modules");
}
END_TEST

START_TEST(the_prediction_follows_this_process_s_jit_variables)
{
	struct fake_machine machine = h100(1, FITS, "209");

	machine.variable = "CUDA_FORCE_PTX_JIT=1";
	assert_status(cudafit_on(&machine, "verify", scratch_file("kernel.fatbin", real_module(FITS))), 0);
	machine.variable = "CUDA_FORCE_JIT=1";
	assert_status(cudafit_on(&machine, "verify", scratch_file("kernel.fatbin", real_module(FITS))), 0);
	machine = h100(1, PTX_ONLY, "223");
	machine.variable = "CUDA_DISABLE_JIT=1";
	assert_status(cudafit_on(&machine, "verify", scratch_file("kernel.fatbin", real_module(PTX_ONLY))), 0);
}
END_TEST

START_TEST(what_was_not_loaded_is_not_agreement)
{
	struct fake_machine machine = h100(1, FITS, "2");
	const struct run *run = cudafit_on(&machine, "verify", scratch_file("libkernels.so", library()));

	assert_status(run, 3);
	assert_prints(run, "Not checked|1 of its 3 modules");
	run = cudafit_on(&machine, "verify", scratch_file("libplain.so", elf_library(.soname = "libplain.so")));
	assert_status(run, 3);
	assert_prints(run, "Nothing was verified");
}
END_TEST

START_TEST(a_damaged_file_is_not_agreement_even_with_no_whole_module)
{
	struct fake_machine machine = h100(1, NULL, NULL);
	struct bytes cubin = real_module("cuda13.0-sm_90.cubin");
	struct bytes damaged[] = {elf_library(.modules = {real_module(FITS).data, 200}), {cubin.data, cubin.size / 2}};
	const char *folder = scratch_folder();

	scratch_write(folder, "whole.fatbin", real_module(FITS));
	scratch_write(folder, "damaged", damaged[_i]);
	const struct run *run = cudafit_on(&machine, "verify", folder);

	assert_status(run, 3);
	assert_prints(run, "Not checked|/damaged|cut short");
}
END_TEST

START_TEST(refuses_what_it_cannot_use)
{
	struct fake_machine machine = h100(1, NULL, NULL), stub = {.init = "34"};
	const char *path = scratch_file("libkernels.so", library());
	const char *saved = scratch_file("saved.json", bytes_of(cudafit("inspect", path, "--format", "json")->out));
	const struct run *run = cudafit_on(&stub, "verify", path);

	assert_status(run, 2);
	assert_complains(run, "needs a working GPU|stub");
	run = cudafit_on(&machine, "verify", saved);
	assert_status(run, 2);
	assert_complains(run, "saved inventory");
	run = cudafit("verify", "--help");
	assert_prints(run, "hands bytes from the image to the NVIDIA driver");
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("verify", &tests);

	tcase_add_loop_test(tests, agrees_on_every_measured_module, 1, 3);
	tcase_add_test(tests, loads_one_module_of_each_set_or_all);
	tcase_add_test(tests, reads_only_what_the_merged_image_holds);
	tcase_add_loop_test(tests, a_disagreement_or_crash_is_a_result_and_the_rest_is_still_checked, 0,
			    ARRAY_LENGTH(odd_answers));
	tcase_add_test(tests, the_prediction_follows_this_process_s_jit_variables);
	tcase_add_test(tests, what_was_not_loaded_is_not_agreement);
	tcase_add_loop_test(tests, a_damaged_file_is_not_agreement_even_with_no_whole_module, 0, 2);
	tcase_add_test(tests, refuses_what_it_cannot_use);
	return suite;
}
