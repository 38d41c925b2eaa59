/* Every answer that a real driver gave is predicted. The tables' README says how they were measured. */
#include "support/drivers.h"
#include "support/expect.h"
#include "support/modules.h"
#include "support/scratch.h"
#include "support/suite.h"
#include "support/toolkit.h"

#define MEASURED_HOST "H100", "580.178.04"
#define DRIVER_FOLDER "/opt/driver"

struct answer {
	const char *file;
	int error;
};

static struct strings lines_of(const char *table)
{
	char *text = test_printf("%s", bytes_read(test_printf(DRIVER_TRUTH "/%s.tsv", table)).data);

	return strings_split(test_arena(), string_trim(text), "\n");
}

static int rows_of(const char *table)
{
	return (int)lines_of(table).count - 1;
}

static struct answer answer_of(const char *table, int row, const char *column)
{
	struct strings lines = lines_of(table);
	struct strings names = strings_split(test_arena(), lines.items[0], "\t");
	struct strings cells = strings_split(test_arena(), lines.items[row + 1], "\t");

	for (size_t i = 1; i < names.count && i < cells.count; i++)
		if (string_equal(names.items[i], column))
			return (struct answer){cells.items[0], (int)strtol(cells.items[i], NULL, 10)};
	test_abort("%s.tsv has no column %s", table, column);
}

/* 0 stands for code that runs at all, by JIT or beside an unused module too. */
static void assert_predicts(const struct run *report, struct answer answer, const char *path)
{
	static const struct {
		const char *rule;
		int error;
		bool blames_code;
	} causes[] = {
		{"stub-driver", 34},
		{"driver-too-old~driver-not-found~bundled-driver~compat-driver-mismatch", 35},
		{"no-kernel-image", 209, true},
		{"no-kernel-image", 218, true},
		{"ptx-too-new", 222, true},
		{"jit-disabled", 223, true},
		{"compat-driver-mismatch~bundled-driver", 803},
	};

	array_each(cause, causes) {
		if (cause->error == answer.error) {
			assert_fails(report, cause->rule, cause->error, .path = cause->blames_code ? path : NULL);
			return;
		}
	}
	ck_assert_int_eq(answer.error, 0);
	assert_runs(report);
}

static struct recipe *image_with_driver_folder(void)
{
	struct recipe *image = debian_like(CPU_AMD64);

	recipe_step(image, "COPY driver " DRIVER_FOLDER);
	recipe_env(image, "LD_LIBRARY_PATH=" DRIVER_FOLDER);
	return image;
}

START_TEST(module_alone)
{
	struct answer answer = answer_of("modules", _i, "driver_580");
	const char *path = scratch_file(answer.file, real_module(answer.file));

	assert_predicts(check_path(path, MEASURED_HOST), answer, test_printf("**%s", answer.file));
}
END_TEST

START_TEST(module_under_a_newer_compat_driver)
{
	struct answer answer = answer_of("modules", _i, "driver_580_with_compat_595");
	struct recipe *image = image_with_driver_folder();
	const char *path = test_printf("/app/%s", answer.file);

	install_compat_driver(image, DRIVER_FOLDER, "595.45.04");
	install_application(image, .needed = "libcuda.so.1", .imports = "cuInit cuModuleLoadData");
	recipe_file(image, path, real_module(answer.file));
	assert_predicts(check(image, MEASURED_HOST, .only = path), answer, path);
}
END_TEST

static void assert_predicts_program(struct recipe *image, int row, const char *column, const char *variable)
{
	struct answer answer = answer_of("programs", row, column);

	install_application(image, .static_runtime = true, .modules = real_program_modules(answer.file));
	if (variable)
		recipe_env(image, variable);
	assert_predicts(check(image, MEASURED_HOST), answer, APPLICATION);
}

START_TEST(program_alone)
{
	assert_predicts_program(debian_like(CPU_AMD64), _i, "plain", NULL);
}
END_TEST

START_TEST(program_with_eager_loading)
{
	assert_predicts_program(debian_like(CPU_AMD64), _i, "eager", "CUDA_MODULE_LOADING=EAGER");
}
END_TEST

START_TEST(program_with_jit_forced)
{
	assert_predicts_program(debian_like(CPU_AMD64), _i, "force-ptx", "CUDA_FORCE_PTX_JIT=1");
}
END_TEST

START_TEST(program_with_jit_disabled)
{
	assert_predicts_program(debian_like(CPU_AMD64), _i, "no-ptx", "CUDA_DISABLE_PTX_JIT=1");
}
END_TEST

START_TEST(program_under_a_newer_compat_driver)
{
	struct recipe *image = image_with_driver_folder();

	install_compat_driver(image, DRIVER_FOLDER, "595.45.04");
	assert_predicts_program(image, _i, "compat595", NULL);
}
END_TEST

START_TEST(program_under_an_older_compat_driver)
{
	struct recipe *image = image_with_driver_folder();

	install_compat_driver(image, DRIVER_FOLDER, "575.57.08");
	assert_predicts_program(image, _i, "compat575", NULL);
}
END_TEST

START_TEST(program_under_the_stub)
{
	struct recipe *image = image_with_driver_folder();

	install_stub_driver(image, DRIVER_FOLDER);
	recipe_link(image, DRIVER_FOLDER "/libcuda.so.1", "libcuda.so");
	assert_predicts_program(image, _i, "stub", NULL);
}
END_TEST

START_TEST(program_under_an_empty_driver)
{
	struct recipe *image = image_with_driver_folder();

	recipe_text(image, DRIVER_FOLDER "/libcuda.so.1", "");
	assert_predicts_program(image, _i, "empty", NULL);
}
END_TEST

/* Measured on the same host: the JIT variables treat a bare file unlike the same code in a fatbin. */
START_TEST(bare_files_under_the_jit_variables)
{
	const char *cubin = scratch_file("kernel.cubin", real_module("cuda13.0-sm_90.cubin"));
	const char *ptx = scratch_file("kernel.ptx", real_module("cuda13.0-compute_100.ptx"));

	assert_passes(check_path(cubin, MEASURED_HOST, .env = "CUDA_FORCE_PTX_JIT=1"));
	assert_fails(check_path(ptx, MEASURED_HOST, .env = "CUDA_DISABLE_PTX_JIT=1"), "jit-disabled", 223);
}
END_TEST

START_TEST(linker_module_does_not_save_a_dumped_section)
{
	const char *dump = scratch_file("program.fatbin", real_program_modules("cuda13.0-sm_80-linked-as-sm_90"));

	assert_fails(check_path(dump, MEASURED_HOST), "no-kernel-image", 209);
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("driver truth", &tests);

	tcase_add_loop_test(tests, module_alone, 0, rows_of("modules"));
	tcase_add_loop_test(tests, module_under_a_newer_compat_driver, 0, rows_of("modules"));
	tcase_add_loop_test(tests, program_alone, 0, rows_of("programs"));
	tcase_add_loop_test(tests, program_with_eager_loading, 0, rows_of("programs"));
	tcase_add_loop_test(tests, program_with_jit_forced, 0, rows_of("programs"));
	tcase_add_loop_test(tests, program_with_jit_disabled, 0, rows_of("programs"));
	tcase_add_loop_test(tests, program_under_a_newer_compat_driver, 0, rows_of("programs"));
	tcase_add_loop_test(tests, program_under_an_older_compat_driver, 0, rows_of("programs"));
	tcase_add_loop_test(tests, program_under_the_stub, 0, rows_of("programs"));
	tcase_add_loop_test(tests, program_under_an_empty_driver, 0, rows_of("programs"));
	tcase_add_test(tests, bare_files_under_the_jit_variables);
	tcase_add_test(tests, linker_module_does_not_save_a_dumped_section);
	return suite;
}
