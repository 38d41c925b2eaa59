/* Kinds of package that real Python environments hold, and that no table lists. */
#include "support/expect.h"
#include "support/modules.h"
#include "support/packages.h"
#include "support/suite.h"
#include "support/wheels.h"

/* As torchcodec does: one library for each major of FFmpeg, of which it loads the first that works. */
static struct recipe *image_with_decoder(void)
{
	struct recipe *image = torch_image(&torch_cu124);
	const char *package = begin_wheel(image, "decoder");

	for (unsigned ffmpeg = 4; ffmpeg <= 6; ffmpeg++)
		install_library(image, package, test_printf("libdecoder_core%u.so", ffmpeg),
				.modules = module_for("12.4", "sm_80"),
				.needed = test_printf("libavcodec.so.%u libavutil.so.%u libcudart.so.12 " CXX_NEEDS,
						      54 + ffmpeg, 52 + ffmpeg));
	claim_for_wheel(image, SITE_PACKAGES, "decoder", "1.0");
	return image;
}

START_TEST(one_numbered_library_that_loads_is_enough)
{
	struct recipe *image = image_with_decoder();

	recipe_step(image, "RUN apt-get install ffmpeg");
	install_library(image, system_library_folder(image), "libavcodec.so.59", .soname = "libavcodec.so.59");
	install_library(image, system_library_folder(image), "libavutil.so.57", .soname = "libavutil.so.57");
	assert_passes(check(image, "A100", "550.54.15"));
}
END_TEST

START_TEST(missing_system_library_fails_a_package_that_was_asked_for)
{
	const struct run *report = check(image_with_decoder(), "A100", "550.54.15");

	assert_fails(report, "missing-library", .says = "libavcodec.so.58|libavutil.so.56");
	ck_assert_str_eq(json_string_value(json_at(run_json(report), "results.0.findings.0.rule")), "missing-library");
	ck_assert(!string_equal(json_string_value(json_at(run_json(report), "results.0.findings.1.severity")), "fail"));
}
END_TEST

START_TEST(missing_system_library_only_warns_in_a_package_that_another_brought_in)
{
	struct recipe *image = image_with_decoder();

	recipe_step(image, "RUN pip install server");
	recipe_text(image, SITE_PACKAGES "/server-1.0.dist-info/METADATA",
		    "Metadata-Version: 2.1\nName: server\nVersion: 1.0\nRequires-Dist: decoder\n");
	recipe_text(image, SITE_PACKAGES "/server-1.0.dist-info/RECORD", "server/__init__.py,,\n");
	assert_warns(check(image, "A100", "550.54.15"), "missing-library", .says = "libavcodec|idle-dependency");
}
END_TEST

/* NVIDIA/TensorRT issue 2727: release 8.4 refuses an RTX 4080, although its sm_86 code would load there. */
START_TEST(tensorrt_refuses_a_gpu_newer_than_itself)
{
	struct recipe *image = python_image();
	const char *package = begin_wheel(image, "tensorrt");

	install_library(image, package, "libnvinfer.so.8", .soname = "libnvinfer.so.8",
			.exports = "tensorrt_version_8_4_1_5", .modules = module_for("11.8", "sm_75 sm_80 sm_86"));
	claim_for_wheel(image, SITE_PACKAGES, "tensorrt", "8.4.1.5");
	assert_fails(check(image, "RTX 4080", "550.54.15"), "library-unsupported-gpu", .fix = "8.5");
	assert_passes(check(image, "RTX 3080", "550.54.15"));
}
END_TEST

Suite *test_suite(void)
{
	TCase *tests;
	Suite *suite = suite_with_case("python packages", &tests);

	tcase_add_test(tests, one_numbered_library_that_loads_is_enough);
	tcase_add_test(tests, missing_system_library_fails_a_package_that_was_asked_for);
	tcase_add_test(tests, missing_system_library_only_warns_in_a_package_that_another_brought_in);
	tcase_add_test(tests, tensorrt_refuses_a_gpu_newer_than_itself);
	return suite;
}
