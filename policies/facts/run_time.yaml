# What Python packages open or compile after they are loaded, which no dynamic table shows.
#
# Sources: `make truth SUITE=slimming` on an H100 for PyTorch 2.11, Triton 3.6, JAX 0.11 and CuPy 14. The rest was not run
# on a GPU. It comes from XLA's cuda_root_path.cc, numba-cuda's cuda_paths.py, and public reports of the errors that
# DeepSpeed's op_builder/builder.py and FlashInfer's jit/cpp_ext.py raise. The packages' own checks were seen in `make truth`.
#
# module      its folder in site-packages; the last part may be a glob. With none: each `needs_c_compiler`
# from, until the row holds from this version of the wheel `package` on, and before that one
# when        `import`: the import fails. `use`: its first GPU work does. `compile`: `feature` does, which counts where the
#             application's source or a package with `always_compiles` shows it, or the row says `always`
# only_if_shown  the row holds only where the application's own source shows it
# if_imported    the row holds only where the application's own source imports this module
# if_reached  the row holds only where the start surely imports `module`
# listed      the row holds only if a package lists one of the paths, and it was removed
# what        its name in a message
# paths       any one of these meets the need. {site} is site-packages, {prefix} the environment, {base} its Python's own
#             prefix, {python} "python3.12", and {cuda} $CUDA_HOME, $CUDA_PATH or /usr/local/cuda. A last part may be a glob
# programs    so does any of these on PATH; with `c_compiler`, $CC or any of `c_compilers`
# unless_set  so does any of these variables
# deb, rpm,   what has it; with none of these, the package itself. {xy} is "12-8" and {x} is "12"
#   wheel
# fix         the whole fix, where no one package is the answer
run_time_needs:
  - {module: torch, when: import, what: libtorch_global_deps.so, package: torch, from: 1.5, listed: true,
     paths: "{site}/torch/lib/libtorch_global_deps.so", error: "libtorch_global_deps.so: cannot open shared object file"}
  - {module: torch, when: import, what: torch_shm_manager, listed: true, paths: "{site}/torch/bin/torch_shm_manager",
     error: Unable to find torch_shm_manager}
  - {module: torch, when: compile, feature: torch.compile, what: Triton, package: torch, from: 2.0, only_if_shown: true,
     paths: "{site}/triton", wheel: triton, error: Cannot find a working triton installation}

  - {when: compile, feature: Triton and torch.compile, what: a C compiler, c_compiler: true, deb: gcc, rpm: gcc,
     error: Failed to find C compiler. Please specify via CC environment variable.}
  - {when: compile, feature: Triton and torch.compile, what: an assembler, programs: [as, clang, x86_64-conda-linux-gnu-as],
     unless_set: CC, deb: binutils, rpm: binutils, error: "cannot execute 'as'"}
  - {when: compile, feature: Triton and torch.compile, what: the C library's headers, unless_set: CC,
     paths: [/usr/include/stdlib.h, "{prefix}/*-conda-linux-gnu"], deb: libc6-dev, rpm: glibc-devel,
     error: "fatal error: stdlib.h: No such file or directory"}
  - {when: compile, feature: Triton and torch.compile, what: Python.h, unless_set: [CPATH, C_INCLUDE_PATH],
     paths: ["{base}/include/{python}/Python.h", "{prefix}/include/{python}/Python.h"], deb: "{python}-dev",
     rpm: "{python}-devel", error: "fatal error: Python.h: No such file or directory"}
  - {module: triton, when: compile, feature: Triton and torch.compile, what: /sbin/ldconfig, paths: /sbin/ldconfig,
     unless_set: TRITON_LIBCUDA_PATH, deb: --reinstall libc-bin, rpm: glibc,
     error: "No such file or directory: '/sbin/ldconfig'"}
  - {module: triton, when: compile, feature: Triton and torch.compile, what: ptxas, listed: true,
     unless_set: TRITON_PTXAS_PATH, paths: "{site}/triton/backends/nvidia/bin/ptxas", error: Cannot find ptxas}
  - {module: triton, when: compile, feature: Triton and torch.compile, what: the header cuda.h, listed: true,
     paths: "{site}/triton/backends/nvidia/include/cuda.h"}
  - {module: triton, when: compile, feature: Triton and torch.compile, what: libdevice, listed: true,
     unless_set: TRITON_LIBDEVICE_PATH, paths: "{site}/triton/backends/nvidia/lib/libdevice.10.bc"}
  - {module: triton, when: compile, feature: Triton and torch.compile, what: libtriton.so, listed: true,
     paths: "{site}/triton/_C/libtriton.so"}
  # From 3.4 on, Triton finds its back ends through the entry points in its metadata.
  - {module: triton/backends/nvidia, when: compile, feature: Triton and torch.compile, only_if_shown: true,
     what: Triton's dist-info folder, paths: "{site}/*triton*-info", wheel: --force-reinstall --no-deps triton,
     error: "0 active drivers ([]). There should only be one."}

  - {module: jax_plugins/xla_cuda*, when: compile, always: true, feature: JAX, what: libdevice, unless_set: XLA_FLAGS,
     paths: &libdevice ["{cuda}/nvvm/libdevice/libdevice.10.bc", "{site}/nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc",
                        "{site}/nvidia/cu13/nvvm/libdevice/libdevice.10.bc", "{site}/jaxlib/cuda/nvvm",
                        "{site}/jax_plugins/xla_cuda12/cuda/nvvm", "{prefix}/nvvm/libdevice",
                        /usr/local/cuda/nvvm/libdevice, /opt/cuda/nvvm/libdevice],
     wheel: &nvcc {11: "nvidia-cuda-nvcc-cu{x}", 13: nvidia-cuda-nvcc}, error: libdevice not found at ./libdevice.10.bc}
  - {module: jax_plugins/xla_cuda*, when: compile, always: true, feature: JAX, what: ptxas, unless_set: XLA_FLAGS,
     programs: ptxas, wheel: *nvcc,
     paths: ["{cuda}/bin/ptxas", "{site}/nvidia/cuda_nvcc/bin/ptxas", "{site}/nvidia/cu13/bin/ptxas", "{prefix}/bin/ptxas"]}
  - {module: jax_plugins/xla_cuda*, when: use, feature: JAX, what: xla_cuda_plugin.so, listed: true,
     paths: ["{site}/jax_plugins/xla_cuda12/xla_cuda_plugin.so", "{site}/jax_plugins/xla_cuda13/xla_cuda_plugin.so"],
     error: &no_backend "Unknown backend: 'gpu' requested"}
  - {module: jax_cuda*_plugin, when: use, feature: JAX, what: _versions.so, listed: true, error: *no_backend,
     paths: ["{site}/jax_cuda12_plugin/_versions.so", "{site}/jax_cuda13_plugin/_versions.so"]}
  - {module: jax_cuda*_plugin, when: use, feature: JAX, what: cuda_plugin_extension.so, listed: true, error: *no_backend,
     paths: ["{site}/jax_cuda12_plugin/cuda_plugin_extension.so", "{site}/jax_cuda13_plugin/cuda_plugin_extension.so"]}
  - {module: jax_cuda*_plugin, when: use, feature: JAX, what: libcupti, listed: true, error: *no_backend,
     paths: ["{site}/nvidia/cuda_cupti/lib/libcupti.so.12", "{site}/nvidia/cu13/lib/libcupti.so.13"]}
  - {module: tensorflow, package: tensorflow, from: 2.11, when: compile, always: true, unless_set: XLA_FLAGS,
     feature: TensorFlow's XLA, what: libdevice, paths: *libdevice, wheel: *nvcc,
     error: libdevice not found at ./libdevice.10.bc}

  - {module: cupy, when: use, what: its headers, listed: true, paths: "{site}/cupy/_core/include/cupy/complex.cuh"}
  - {module: cupy, when: use, what: cupy.testing, listed: true, paths: "{site}/cupy/testing/__init__.py"}

  - {module: deepspeed, when: compile, always: true, feature: DeepSpeed, what: nvcc, programs: nvcc,
     paths: ["{cuda}/bin/nvcc"], deb: "cuda-nvcc-{xy}", rpm: "cuda-nvcc-{xy}",
     error: "CUDA_HOME does not exist, unable to compile CUDA op(s)"}
  # Without their prebuilt extensions, these two build them with PyTorch's cpp_extension.
  - {module: exllamav2, when: compile, always: true, feature: ExLlamaV2, what: nvcc, programs: nvcc,
     paths: ["{cuda}/bin/nvcc", "{site}/exllamav2_ext*"], deb: "cuda-nvcc-{xy} cuda-libraries-dev-{xy} {python}-dev g++",
     rpm: "cuda-nvcc-{xy} cuda-libraries-devel-{xy} {python}-devel gcc-c++"}
  - {module: gsplat/cuda, when: compile, always: true, feature: gsplat, what: nvcc, programs: nvcc,
     paths: ["{cuda}/bin/nvcc", "{site}/gsplat/csrc.*"], deb: "cuda-nvcc-{xy} cuda-libraries-dev-{xy} {python}-dev g++",
     rpm: "cuda-nvcc-{xy} cuda-libraries-devel-{xy} {python}-devel gcc-c++", error: No CUDA toolkit found}
  # vLLM's sampler is what commonly calls it, and this variable is set to turn that off.
  - {module: flashinfer/jit, when: compile, always: true, feature: FlashInfer, what: nvcc, programs: nvcc,
     unless_set: VLLM_USE_FLASHINFER_SAMPLER,
     paths: ["{cuda}/bin/nvcc", "{site}/flashinfer_jit_cache"], deb: "cuda-nvcc-{xy}", rpm: "cuda-nvcc-{xy}",
     error: "Could not find nvcc and default cuda_home='/usr/local/cuda' doesn't exist"}
  - {module: numba_cuda, when: compile, always: true, feature: Numba's CUDA kernels, what: libNVVM,
     paths: ["{cuda}/nvvm/lib64", "{site}/nvidia/cuda_nvcc/nvvm/lib64", "{site}/nvidia/cu13/lib/libnvvm.so*",
             "{prefix}/nvvm/lib64", "{prefix}/lib/libnvvm.so*"],
     wheel: {11: "nvidia-cuda-nvcc-cu{x}", 13: nvidia-nvvm}, error: libNVVM cannot be found}
  # Numba's built-in CUDA target does not look in wheels. numba-cuda replaces it.
  - {module: numba/cuda, if_imported: numba.cuda, when: compile, always: true, feature: Numba's CUDA kernels, what: libNVVM,
     paths: ["{cuda}/nvvm/lib64", "{prefix}/nvvm/lib64", "{prefix}/lib/libnvvm.so*", /usr/lib/x86_64-linux-gnu/libnvvm.so*,
             "{site}/numba_cuda"],
     wheel: "'numba-cuda[cu{x}]'", error: libNVVM cannot be found}

  # Packages that check their own installation.
  - {module: sgl_kernel, package: sgl-kernel, from: 0.3.16, until: 0.3.19, when: import, feature: sgl-kernel,
     what: a CUDA folder (CUDA_HOME or /usr/local/cuda), paths: "{cuda}", programs: nvcc,
     error: Could not find CUDA lib directory.,
     fix: "upgrade sgl-kernel to 0.3.19, or set CUDA_HOME to a folder that has lib/libcudart.so.12."}
  - {module: transformer_engine/common, package: transformer-engine, from: 1.11, when: import, feature: Transformer Engine,
     what: the compiled library libtransformer_engine.so, error: Found empty `transformer-engine` meta package installed.,
     paths: ["{site}/transformer_engine/libtransformer_engine.so", "{site}/transformer_engine/wheel_lib/libtransformer_engine.so"],
     fix: "install it with the extra for your framework, as in transformer-engine[pytorch]."}
  - {module: sounddevice.py, when: import, feature: sounddevice, what: the PortAudio library, error: PortAudio library not found,
     if_reached: true, paths: ["/usr/lib/x86_64-linux-gnu/libportaudio.so*", "/usr/lib/aarch64-linux-gnu/libportaudio.so*",
     "/usr/lib64/libportaudio.so*", "/usr/local/lib/libportaudio.so*", "{prefix}/lib/libportaudio.so*"], deb: libportaudio2, rpm: portaudio}
  - {module: mmcv/ops, package: mmdet, from: 3.0, when: import, feature: MMDetection, what: the extension mmcv._ext,
     paths: "{site}/mmcv/_ext.*", error: "No module named 'mmcv._ext'",
     fix: replace mmcv-lite with a build of mmcv for your PyTorch and CUDA.}
