#include "rules/rule.h"

#include "base/text.h"

static const struct rule_info rules[RULE_COUNT] = {
	[RULE_WRONG_PLATFORM] = {"wrong-platform", "The image, or its CUDA files, are built for another CPU.",
				 "Pull or build the image for the host's CPU."},
	[RULE_NO_CUDA] = {"no-cuda", "Nothing in the image uses the GPU or its driver.",
			  "Copy the CUDA program into the final stage, or install the GPU build of the package."},
	[RULE_UNREADABLE] = {"unreadable", "A file that may matter could not be read.",
			     "Replace the damaged file, or run the check with the right to read it."},
	[RULE_METADATA_ONLY] = {"metadata-only",
				"Only the manifest and config were read, so the device code was not seen.",
				"Run the check without --quick."},
	[RULE_NO_CONFIG] = {"no-config",
			    "The input has no image config, so its environment and entrypoint are not known.",
			    "Give them with --env and --entrypoint."},
	[RULE_BEYOND_TABLES] =
		{"beyond-tables",
		 "The GPU or driver is newer than the built-in facts, and was judged by the general rules.",
		 "Update cudafit, or add the facts with --facts."},
	[RULE_LAUNCH_DEPENDENT] = {"launch-dependent",
				   "The image runs under one way of starting GPU containers and fails under the other.",
				   "Say how the host starts containers with --launch, or the host's launch key."},
	[RULE_ENTRYPOINT_NOT_FOUND] = {"entrypoint-not-found",
				       "The entrypoint is not in the image, so what it loads was not judged.",
				       "Name the program that really runs with --entrypoint."},
	[RULE_NO_KERNEL_IMAGE] = {"no-kernel-image", "A file has neither machine code nor PTX that fits this GPU.",
				  "Rebuild it with -gencode for this GPU, or install a build that covers it."},
	[RULE_PARTIAL_COVERAGE] = {"partial-coverage",
				   "Some of a file's kernels cannot load on this GPU, and the others can.",
				   "Build every source file for this GPU."},
	[RULE_PTX_TOO_NEW] = {"ptx-too-new", "A file has only PTX for this GPU, from a toolkit newer than the driver.",
			      "Rebuild it with machine code for this GPU, or update the driver."},
	[RULE_PTX_JIT] = {"ptx-jit", "A file has only PTX for this GPU, which the driver compiles at each cold start.",
			  "Rebuild it with machine code for this GPU, or keep the JIT cache on a volume."},
	[RULE_JIT_DISABLED] = {"jit-disabled",
			       "A file has only PTX for this GPU, and the driver cannot compile PTX in this container.",
			       "Unset CUDA_DISABLE_PTX_JIT, or rebuild with machine code for this GPU."},
	[RULE_FATBIN_COMPRESSION] = {"fatbin-compression",
				     "The code for this GPU is compressed in a way that the driver cannot unpack.",
				     "Rebuild with --compress-mode=none, or update the driver."},
	[RULE_DRIVER_TOO_OLD] = {"driver-too-old", "The driver is too old for the CUDA runtime in the image.",
				 "Update the driver, or use an image of the driver's CUDA major."},
	[RULE_MINOR_VERSION_COMPAT] =
		{"minor-version-compat",
		 "The CUDA runtime is newer than the driver within one major, which works with limits.",
		 "Nothing, unless the program compiles PTX at run time or calls a newer API: then update the driver."},
	[RULE_FORWARD_COMPAT] = {"forward-compat",
				 "A newer user-mode driver in the image takes the place of the host's.",
				 "Nothing, on a data-center GPU."},
	[RULE_COMPAT_UNSUPPORTED_GPU] =
		{"compat-unsupported-gpu",
		 "The image's forward-compatibility driver is loaded, and does not work with this GPU.",
		 "Remove the compat folder from the image, or update the host's driver."},
	[RULE_COMPAT_DRIVER_MISMATCH] =
		{"compat-driver-mismatch",
		 "The image's forward-compatibility driver is loaded, and does not accept the host's kernel driver.",
		 "Take the compat folder off the library path."},
	[RULE_STUB_DRIVER] = {"stub-driver", "A link-time stub is loaded in place of the driver.",
			      "Take the stubs folder off the library path, and remove its .so.1 links."},
	[RULE_BUNDLED_DRIVER] =
		{"bundled-driver",
		 "The image holds driver libraries, or empty leftovers of them, that belong to the host.",
		 "Remove them from the image."},
	[RULE_DRIVER_NOT_FOUND] =
		{"driver-not-found", "The loader does not reach the host's driver.",
		 "Put the folder where the host mounts it on LD_LIBRARY_PATH, and remove whatever shadows it."},
	[RULE_REQUIREMENT_UNMET] =
		{"requirement-unmet",
		 "The container runtime refuses to start the image, because the host does not meet its NVIDIA_REQUIRE_ "
		 "variables.",
		 "Update the driver, or set NVIDIA_DISABLE_REQUIRE=1 where the code does not need it."},
	[RULE_REQUIREMENT_INVALID] =
		{"requirement-invalid",
		 "The container runtime cannot parse a variable of the image, and refuses to start it.",
		 "Correct or rename the variable."},
	[RULE_MISSING_CAPABILITY] = {"missing-capability",
				     "A driver library is needed that NVIDIA_DRIVER_CAPABILITIES does not ask for.",
				     "Add the capability to NVIDIA_DRIVER_CAPABILITIES."},
	[RULE_MUSL] = {"musl", "The image has musl, and CUDA and its driver need glibc.",
		       "Base the image on a glibc distribution."},
	[RULE_SBSA_ON_JETSON] = {"sbsa-on-jetson",
				 "CUDA software built for Arm servers is on a Jetson that needs Tegra builds.",
				 "Base the image on this JetPack's L4T image, and install Tegra builds."},
	[RULE_JETSON_ON_SERVER] = {"jetson-on-server", "CUDA software built for Jetson is on an Arm server.",
				   "Use the SBSA build."},
	[RULE_JETPACK_MISMATCH] = {"jetpack-mismatch", "The image or program was built for another JetPack.",
				   "Rebuild it for the host's JetPack."},
	[RULE_DESKTOP_CODE_ON_JETSON] = {"desktop-code-on-jetson",
					 "A file has machine code only for a desktop relative of this Jetson's GPU, "
					 "which NVIDIA does not support.",
					 "Rebuild it with -gencode for the Jetson's own GPU."},
	[RULE_HOST_LIBRARY] = {"host-library", "A library is not in the image, and the host is expected to supply it.",
			       "Make sure that the host has it, and start the container with the NVIDIA runtime."},
	[RULE_MISSING_LIBRARY] =
		{"missing-library", "The loader cannot find a library that a CUDA file or the entrypoint needs.",
		 "Install the library, copy it with its links, or put its folder on the library path."},
	[RULE_MISSING_SYMBOL] = {"missing-symbol",
				 "The copy of a CUDA library that the loader picks lacks a symbol that is needed.",
				 "Upgrade that library, or let the newer copy win."},
	[RULE_SYMBOL_VERSION] =
		{"symbol-version",
		 "A file was built against a newer glibc, libstdc++ or other library than the image has.",
		 "Build on the same distribution release as the final stage."},
	[RULE_MIXED_VERSIONS] = {"mixed-versions",
				 "Parts of one library, or files for different CUDA majors, are loaded together.",
				 "Keep one version, or let one copy win for all parts."},
	[RULE_LIBRARY_UNSUPPORTED_GPU] = {"library-unsupported-gpu",
					  "This version of a library does not support this GPU.",
					  "Install a version that does."},
	[RULE_CPU_ONLY_FRAMEWORK] = {"cpu-only-framework", "A framework is installed without its CUDA back end.",
				     "Install its CUDA build."},
	[RULE_COMPILER_MISSING] = {"compiler-missing",
				   "A package compiles code at run time, and the image has no C compiler.",
				   "Install gcc and the C library's headers."},
	[RULE_COMPILER_MISMATCH] = {"compiler-mismatch",
				    "A run-time compiler does not know this GPU, or is too new for the driver.",
				    "Use a ptxas or NVRTC that knows the GPU, of the driver's CUDA major."},
	[RULE_ENGINE_FILE] = {"engine-file",
			      "A TensorRT engine runs only on the GPU and TensorRT version that built it.",
			      "Build the engine on the host, or ship the ONNX model."},
	[RULE_ALTERNATIVE] = {"alternative", "The image has several builds of one back end, and one of them runs here.",
			      "Nothing."},
};

const struct rule_info *rule_info(enum rule rule)
{
	return &rules[rule];
}

bool rule_find(const char *name, enum rule *rule)
{
	array_each(row, rules) {
		if (string_equal(row->name, name)) {
			*rule = (enum rule)(row - rules);
			return true;
		}
	}
	return false;
}

struct strings rule_names(struct arena *arena)
{
	struct strings names = {0};

	array_each(row, rules)
		vec_push(arena, &names, row->name);
	return names;
}

const char *severity_name(enum severity severity)
{
	static const char *const names[] = {[SEVERITY_NOTE] = "note",
					    [SEVERITY_WARN] = "warn",
					    [SEVERITY_UNKNOWN] = "unknown",
					    [SEVERITY_FAIL] = "fail"};

	return names[severity];
}
