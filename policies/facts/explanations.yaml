# What `cudafit explain` knows: how each error is worded, what it means, and its causes, the likeliest first.
#
# CUDA's wordings are the runtime's error strings. Those of the frameworks, the loaders and the container runtime are as
# users commonly quote them; not all were compared with their sources.
# The order of the causes is our judgement, not a measurement.
#
# errors: CUDA error numbers. Their names and messages in errors.yaml count as wordings.
# wordings: matched anywhere in the text, whatever its case and line breaks. `*` is a short gap. A `%` at the start or
#   end is the word that the message is about; only findings that name it are then its cause.
# exact: names and messages too common to be sought in a log. They match only when they are the whole input.
# causes: `rules` are the rules that find this cause in an image. A cause without any lies outside the image.
#   Without a `fix`, the first rule's usual fix is shown.
# Text that one row matched is not offered to the rows below it, so put the specific before the general.
explanations:
  - name: no-kernel-image
    title: no kernel image is available for execution on the device
    errors: [209]
    wordings:
      - no kernel image is available
      - no binary for gpu
      - is not compatible with the current PyTorch installation
      - PyTorch no longer supports this GPU because it is too old
      - Minimum and Maximum cuda capability supported by this version of PyTorch
      - has no device code compatible with CUDA arch
      - CUBLAS_STATUS_ARCH_MISMATCH
      - CUDNN_STATUS_ARCH_MISMATCH
      - CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH
      - FlashAttention only supports * GPUs or newer
      - Target GPU SM * is not supported by this TensorRT release
    meaning: A file holds kernels, but none of its machine code or PTX fits this GPU. A newer driver does not help.
    causes: &no-code
      - rules: [no-kernel-image, alternative]
        cause: The file was built for other GPUs. Machine code runs only within its generation, and PTX only on the same or newer GPUs.
      - rules: [library-unsupported-gpu]
        cause: A library's release has dropped this GPU, as CUDA 13 did with Maxwell, Pascal and Volta.
      - rules: [partial-coverage]
        cause: Only some of the kernels were built for this GPU, so one feature fails and the rest work.
      - rules: [sbsa-on-jetson, jetson-on-server, desktop-code-on-jetson]
        cause: The software is for Arm servers and the host is a Jetson, or the other way round.
        fix: Use the build for this kind of host. The two share a platform name, linux/arm64.

  - name: invalid-device-function
    title: invalid device function
    errors: [98]
    meaning: The kernel has no code for this GPU. Older runtimes, and queries of a kernel's attributes, say so this way.
    causes: *no-code

  - name: unsupported-ptx-version
    title: the provided PTX was compiled with an unsupported toolchain
    errors: [222]
    wordings:
      - PTX was compiled with an unsupported toolchain
      - Unsupported .version * current version is
    meaning: The driver was asked to compile PTX that a newer toolkit wrote.
    causes:
      - rules: [ptx-too-new]
        cause: A file has no machine code for this GPU, only PTX, and was built with a CUDA newer than the driver's. This is what nvcc makes when it is given no -gencode.
      - rules: [minor-version-compat, compiler-mismatch]
        cause: The program writes PTX at run time, with NVRTC or Numba, from a toolkit newer than the driver.
        fix: Update the driver, or install the compiler of the driver's CUDA version.

  - name: invalid-ptx
    title: a PTX JIT compilation failed
    errors: [218]
    wordings: [PTX JIT compilation failed]
    meaning: The driver could not compile a module's PTX.
    causes:
      - rules: [ptx-too-new]
        cause: The PTX is newer than the driver. Drivers before CUDA 11.1 give this number in place of 222.
      - rules: [no-kernel-image, compiler-mismatch]
        cause: The PTX is for a newer GPU, or for one GPU alone, as compute_90a is.
      - cause: The PTX itself is faulty, or asks for more shared memory than this GPU has.
        fix: Compile it for this GPU with ptxas, which prints the reason.

  - name: invalid-image
    title: device kernel image is invalid
    errors: [200]
    meaning: The driver found code for this GPU, but could not read it.
    causes:
      - rules: [fatbin-compression]
        cause: The code is compressed with zstd, which drivers older than 550 cannot unpack.
      - rules: [compiler-mismatch]
        cause: A compiler in the image, such as Triton's ptxas, is of a newer CUDA major than the driver.
      - rules: [no-kernel-image, driver-too-old]
        cause: A bare cubin is for another GPU, or comes from a newer CUDA major.
      - rules: [unreadable]
        cause: The file is damaged.

  - name: jit-unavailable
    title: PTX JIT compilation was disabled, or its library was not found
    errors: [223, 221]
    meaning: Only PTX fits this GPU, and the driver cannot compile it here.
    causes:
      - rules: [jit-disabled]
        cause: CUDA_DISABLE_PTX_JIT is set, or a compat folder lacks its libnvidia-ptxjitcompiler.
      - rules: [bundled-driver]
        cause: The image has a libnvidia-ptxjitcompiler of another driver version.
      - cause: The host's libnvidia-ptxjitcompiler was not mounted along with libcuda.
        fix: Start the container through the NVIDIA runtime or CDI, not with single files mounted by hand.

  - name: jit-warning
    title: kernels will be JIT-compiled from PTX
    wordings: [will be jit-compiled from PTX, was not built with CUDA kernel binaries compatible with compute capability]
    meaning: This is a warning. The program runs, after a long wait at each cold start.
    causes:
      - rules: [ptx-jit]
        cause: The build is older than the GPU, and has only PTX for it.

  - name: insufficient-driver
    title: CUDA driver version is insufficient for CUDA runtime version
    errors: [35]
    wordings:
      - CUDA driver version is insufficient
      - The NVIDIA driver on your system is too old
      - This container was built for NVIDIA Driver Release * or later
    meaning: The CUDA runtime found a driver that is too old for it, or no driver at all.
    causes:
      - rules: [driver-too-old, alternative]
        cause: The image's CUDA is of a newer major version than the driver supports.
      - &no-gpu
        cause: The container was started without a GPU, so it has no libcuda.so.1.
        fix: Start it with `--gpus all`, with `--device nvidia.com/gpu=all`, or with an nvidia.com/gpu limit in the Pod.
      - rules: [driver-not-found, missing-capability]
        cause: The driver is not mounted, or is mounted where the image's loader does not look.
      - rules: [jetpack-mismatch, sbsa-on-jetson, jetson-on-server]
        cause: On a Jetson, the image is for a newer JetPack or for Arm servers.
      - rules: [bundled-driver, stub-driver]
        cause: An old libcuda, or a stub, inside the image is loaded in place of the host's.

  - name: call-requires-newer-driver
    title: API call is not supported in the installed CUDA driver
    errors: [36]
    meaning: The program started on a driver older than its CUDA, and then used a feature that this driver lacks.
    causes:
      - rules: [minor-version-compat]
        cause: Minor-version compatibility covers only what the older driver already had.
        fix: Update the driver to the image's CUDA version, or use a compat package on a data-center GPU.

  - name: stub-library
    title: CUDA driver is a stub library
    errors: [34]
    wordings: [You should always run with libnvidia-ml.so that is installed with your NVIDIA Display Driver]
    meaning: The libcuda that was loaded is the toolkit's empty one, which is only for linking.
    causes:
      - rules: [stub-driver]
        cause: The stubs folder was left on the library path, or a libcuda.so.1 link to the stub was left from the build.

  - name: compat-not-supported
    title: forward compatibility was attempted on non supported HW
    errors: [804]
    wordings: [forward compatibility was attempted]
    meaning: The loaded libcuda is newer than the kernel driver, which only data-center GPUs allow.
    causes:
      - rules: [compat-unsupported-gpu]
        cause: The image's cuda-compat package is in effect on a GeForce or TITAN.
      - rules: [bundled-driver]
        cause: The image has a newer driver's libcuda installed in it.
      - &not-rebooted
        cause: The host's driver was updated, and the old kernel module is still loaded.
        fix: Reboot the host.

  - name: driver-mismatch
    title: system has unsupported display driver / cuda driver combination
    errors: [803]
    wordings:
      - unsupported display driver
      - driver/library version mismatch
      - kernel version * does not match DSO version
    meaning: The driver's libraries and its kernel module are of different versions.
    causes:
      - rules: [compat-driver-mismatch]
        cause: The image's cuda-compat package is loaded, and does not accept the host's driver. Usually the host is the newer one.
      - *not-rebooted
      - rules: [bundled-driver]
        cause: Driver packages were installed in the image, and their libraries win over the host's.

  - name: no-device
    title: no CUDA-capable device is detected
    errors: [100]
    wordings: [No CUDA GPUs are available, no CUDA-capable device]
    meaning: A driver was loaded, and it offers no GPU.
    causes:
      - cause: No GPU was given to the container, or CUDA_VISIBLE_DEVICES is empty.
        fix: Run `nvidia-smi` in the container, and look at CUDA_VISIBLE_DEVICES and NVIDIA_VISIBLE_DEVICES there.
      - rules: [compat-unsupported-gpu]
        cause: A compat driver in the image is loaded, and it has dropped this GPU.
      - rules: [sbsa-on-jetson, jetson-on-server, jetpack-mismatch]
        cause: On a Jetson, the image is for Arm servers or for another JetPack.

  - name: symbol-not-found
    title: named symbol not found
    errors: [500]
    meaning: A kernel was not in the module that the driver loaded.
    causes:
      - rules: [no-kernel-image, partial-coverage, desktop-code-on-jetson]
        cause: The kernel was not built for this GPU. This error can stand in for 209.
      - cause: On WSL2, the NVIDIA Container Toolkit is too old for a driver of 555 or newer.
        fix: Update the toolkit, or Docker Desktop.

  - name: not-supported
    title: operation not supported
    errors: [801]
    exact: [operation not supported]
    wordings: ["CUDA error: operation not supported"]
    meaning: The platform lacks a feature that the program asked for.
    causes:
      - cause: The host is a vGPU, WSL2 or a Jetson, where features such as IPC and managed memory are limited.
        fix: Turn that feature off in the program.
      - rules: [sbsa-on-jetson, jetpack-mismatch]
        cause: On a Jetson, the image is for Arm servers or for another JetPack.

  - name: system-not-ready
    title: system not yet initialized
    errors: [802]
    meaning: The host's GPUs are joined by NVSwitch, and their fabric is not up.
    causes:
      - cause: Fabric Manager is not running, or is not of the driver's version.
        fix: Install the nvidia-fabricmanager of the driver's exact version on the host, and start it.

  - name: requirement-unmet
    title: "requirement error: unsatisfied condition"
    wordings:
      - "requirement error: unsatisfied condition"
      - please update your driver to a newer version, or use an earlier cuda container
      - "requirements not met: unsatisfied condition"
    meaning: The container runtime compared the host with the image's NVIDIA_REQUIRE_CUDA, and refused to start it.
    causes:
      - rules: [requirement-unmet]
        cause: The image asks for a newer driver. It often asks for more than its code needs.

  - name: requirement-invalid
    title: "requirement error: invalid expression"
    wordings: ["requirement error: invalid expression", invalid CUDA version]
    meaning: The container runtime could not parse one of the image's variables.
    causes:
      - rules: [requirement-invalid]
        cause: An NVIDIA_REQUIRE_ variable is malformed, or CUDA_VERSION is not a plain number.

  - name: driver-file-exists
    title: "mount error: file creation failed: file exists"
    wordings: ["mount error: file creation failed * file exists"]
    meaning: The runtime wanted to mount a driver library where the image already has one.
    causes:
      - rules: [bundled-driver]
        cause: The image holds driver libraries, often because it was built with the NVIDIA runtime as the default.

  - name: runtime-missing
    title: could not select device driver with capabilities gpu
    wordings:
      - could not select device driver
      - "unknown or invalid runtime name: nvidia"
      - unresolvable CDI devices
      - "nvidia-container-cli: initialization error"
      - couldn't communicate with the NVIDIA driver
    meaning: The host cannot give a GPU to any container. The image plays no part.
    causes:
      - cause: The NVIDIA Container Toolkit is not installed, or the engine has not been told of it.
        fix: Install it, run `nvidia-ctk runtime configure`, and restart the engine.
      - cause: The host's driver is not installed, or its kernel module is not loaded.
        fix: Make `nvidia-smi` work on the host first.

  - name: no-driver
    title: "libcuda.so.1: cannot open shared object file"
    wordings:
      - "libcuda.so.1: cannot open shared object file"
      - "libnvidia-ml.so.1: cannot open shared object file"
      - "libcuda.so.1: file too short"
      - Found no NVIDIA driver on your system
      - The NVIDIA Driver was not detected
      - NVML Shared Library Not Found
    meaning: The driver's libraries come from the host when the container starts, and they were not found.
    causes:
      - *no-gpu
      - cause: The program was run by a build step, where there is no GPU.
        fix: Move that step to the container's start.
      - rules: [driver-not-found]
        cause: The driver is mounted in a folder that is not on the image's library path, as on GKE.
      - rules: [missing-capability]
        cause: NVIDIA_DRIVER_CAPABILITIES leaves out compute or utility.
      - rules: [bundled-driver, musl]
        cause: An empty leftover in the image hides the driver, or the image has musl and cannot load it.

  - name: missing-library
    title: cannot open shared object file
    wordings:
      - "%: cannot open shared object file"
      - "%: file too short"
      - "%: invalid ELF header"
      - Error loading shared library %
      - "% is not found or cannot be loaded"
      - Unable to load any of {%
      - not found in the system path
      - "% => not found"
    meaning: The loader looked for a library, and no usable file of that name was on its path.
    causes:
      - rules: [missing-library, mixed-versions]
        cause: The final stage lacks the library or its link, or has it for another CUDA major.
      - rules: [missing-capability]
        cause: It is a driver library, such as libnvidia-encode, that NVIDIA_DRIVER_CAPABILITIES does not ask for.
      - rules: [host-library, jetpack-mismatch, jetson-on-server]
        cause: It is a Jetson library that the host should supply, and this host does not have that version.

  - name: symbol-version
    title: version GLIBC_... not found
    wordings: ["%' not found (required by", "version `GLIBC* not found"]
    meaning: A file was built against a newer release of a library than the image has.
    causes:
      - rules: [symbol-version]
        cause: The build stage is a newer distribution than the final stage, or conda's older libstdc++ wins.

  - name: undefined-symbol
    title: undefined symbol
    wordings: ["undefined symbol: %", "Error relocating * symbol not found"]
    meaning: A library was found, but that copy lacks a function that is needed.
    causes:
      - rules: [missing-symbol, mixed-versions]
        cause: An older copy of a CUDA library, often nvJitLink or cuDNN, is on the path before the one that the package brought.
      - rules: [minor-version-compat, driver-too-old]
        cause: The symbol starts with cu, and belongs to a newer driver.
        fix: Update the driver.
      - cause: An extension was compiled against another version of its framework. cudafit reads only CUDA's symbols, and does not see this.
        fix: Rebuild the extension in the final environment.

  - name: cudnn-mismatch
    title: cuDNN version incompatibility
    wordings:
      - cuDNN version incompatibility
      - Loaded runtime CuDNN library
      - CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH
      - CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED
      - CUDNN_STATUS_VERSION_MISMATCH
      - were compiled with different CUDA
    meaning: Libraries that belong together were loaded in different versions.
    causes:
      - rules: [mixed-versions]
        cause: Two copies are installed, one by the system and one by pip, and the library path mixes them.
      - rules: [missing-library]
        cause: Only some of cuDNN's parts were copied.

  - name: library-not-initialized
    title: CUBLAS_STATUS_NOT_INITIALIZED, CUDNN_STATUS_NOT_INITIALIZED
    wordings:
      - CUBLAS_STATUS_NOT_INITIALIZED
      - CUBLAS_STATUS_ALLOC_FAILED
      - CUDNN_STATUS_NOT_INITIALIZED
      - CUSPARSE_STATUS_NOT_INITIALIZED
      - CUSOLVER_STATUS_NOT_INITIALIZED
      - CUTENSOR_STATUS_NOT_INITIALIZED
      - CUSTATEVEC_STATUS_NOT_INITIALIZED
    meaning: A library could not start. It hides the CUDA error behind this, so several causes look alike.
    causes:
      - &memory
        cause: The GPU is out of memory.
        fix: Look for other processes with `nvidia-smi`, or use a smaller batch or model.
      - rules: [driver-too-old, compat-driver-mismatch, compat-unsupported-gpu, stub-driver]
        cause: The driver in effect does not fit the image.
      - rules: [sbsa-on-jetson, jetson-on-server, jetpack-mismatch]
        cause: The library is for Arm servers and the host is a Jetson, or it is for another JetPack.
      - rules: [no-kernel-image, library-unsupported-gpu, mixed-versions]
        cause: The library has no code for this GPU, or its parts are of different versions.

  - name: cpu-only
    title: Torch not compiled with CUDA enabled
    wordings:
      - not compiled with CUDA enabled
      - CUDA-enabled jaxlib is not installed
      - Cannot dlopen some GPU libraries
      - Failed to create CUDAExecutionProvider
      - "'CUDAExecutionProvider' is not in available provider names"
      - compiled without GPU support
      - No CUDA support
    meaning: The framework is running on the CPU.
    causes:
      - rules: [cpu-only-framework, no-cuda]
        cause: Its CPU build is installed.
      - rules: [missing-library, mixed-versions]
        cause: Its GPU back end needs a CUDA library that is missing, or is of another major version.

  - name: cuda-unavailable
    title: torch.cuda.is_available() is False
    wordings: [torch.cuda.is_available() * False]
    meaning: PyTorch could not start CUDA. `torch.cuda.init()` raises the error behind it.
    causes:
      - *no-gpu
      - rules: [cpu-only-framework, no-cuda]
        cause: PyTorch's CPU build is installed.
      - rules: [driver-too-old, sbsa-on-jetson, jetpack-mismatch]
        cause: The build needs a newer driver, or on a Jetson is not the one for this JetPack.
      - rules: [compat-unsupported-gpu, compat-driver-mismatch, stub-driver, bundled-driver, driver-not-found]
        cause: A libcuda in the image is loaded in place of the host's.

  - name: compiler-missing
    title: Failed to find C compiler
    wordings: [Failed to find C compiler, Cannot find ptxas, "Couldn't find a suitable version of ptxas"]
    meaning: The program builds code at run time, and the image has no compiler.
    causes:
      - rules: [compiler-missing]
        cause: The compiler was left behind in the build stage.

  - name: compiler-too-old
    title: invalid value for --gpu-architecture
    wordings:
      - invalid value for --gpu-architecture
      - is not defined for option 'gpu-name'
      - Unsupported gpu architecture
      - Unknown CUDA arch
    meaning: A CUDA compiler was asked for a GPU that it does not know.
    causes:
      - rules: [compiler-mismatch]
        cause: The NVRTC or ptxas in the image is older than the GPU.
      - cause: During a build, the list of targets has a GPU that this toolkit does not have yet, or has dropped.
        fix: "`cudafit gpus NAME` gives the toolkits that can build for a GPU."

  - name: engine-mismatch
    title: The engine plan file is not compatible
    wordings:
      - engine plan file is not compatible
      - engine plan file is generated on an incompatible device
      - Version tag does not match
    meaning: A TensorRT engine works only with the kind of GPU and the TensorRT version that built it.
    causes:
      - rules: [engine-file]
        cause: The engine was built elsewhere and copied into the image.

  - name: exec-format
    title: exec format error
    wordings:
      - exec format error
      - no matching manifest for
      - does not match the detected host platform
      - no match for platform in manifest
    meaning: The program is for another kind of CPU.
    causes:
      - rules: [wrong-platform]
        cause: The image, or a file copied into it, was built for amd64 and the host is arm64, or the other way round.
      - cause: The entrypoint is a script with no "#!" line.
        fix: Add one.

  - name: exec-not-found
    title: "exec: no such file or directory"
    wordings: ["exec /*: no such file or directory", exec user process caused * no such file, executable file not found in $PATH]
    meaning: The entrypoint, or the interpreter that it names, is not in the image.
    causes:
      - rules: [musl]
        cause: The program was built for glibc, and the image is Alpine.
      - rules: [entrypoint-not-found]
        cause: The entrypoint was not copied, or is not on PATH.
      - cause: The entrypoint is a script with Windows line ends.
        fix: Save it with LF line ends.

  - name: out-of-memory
    title: out of memory
    errors: [2]
    exact: [out of memory]
    wordings: [CUDA out of memory, "CUDA error: out of memory", CUDA_ERROR_OUT_OF_MEMORY, cudaErrorMemoryAllocation]
    meaning: The program started and ran. This is not a matter of compatibility.
    causes: [*memory]

  - name: kernel-fault
    title: an illegal memory access was encountered, or a device-side assert was triggered
    errors: [700, 710, 719]
    wordings:
      - illegal memory access was encountered
      - device-side assert triggered
      - unspecified launch failure
      - cudaErrorIllegalAddress
      - CUDA_ERROR_ILLEGAL_ADDRESS
    meaning: A kernel ran and went wrong. This is not a matter of compatibility.
    causes:
      - cause: The program, or its input, has a fault such as an index out of range.
        fix: Run it with CUDA_LAUNCH_BLOCKING=1, or under compute-sanitizer.

  - name: unknown-error
    title: unknown error
    errors: [999]
    exact: [unknown error]
    wordings: [CUDA unknown error, "CUDA error: unknown error", CUDA_ERROR_UNKNOWN, cudaErrorUnknown]
    meaning: The driver failed without saying why.
    causes:
      - cause: The host's nvidia-uvm module is not loaded, or is stuck after a suspend.
        fix: Reload it, or reboot the host.
      - rules: [sbsa-on-jetson, jetpack-mismatch]
        cause: On a Jetson, the image is for Arm servers or for another JetPack.
