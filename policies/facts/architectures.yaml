# Compute capabilities.
#
# Sources: the CUDA C++ Programming Guide ("Compute Capabilities"); compatibility.jl in JuliaGPU/CUDA.jl for the
# toolkits that build each; helper_cuda.h in NVIDIA/cuda-samples for cores; the supported GPUs of each tag of
# NVIDIA/open-gpu-kernel-modules. Not confirmed by those: toolkits before 8.0, drivers before 515, and Rubin's driver.
#
# first_toolkit, last_toolkit: those that can compile for it. first_branch, last_branch: drivers that support it.
# family: where its `f` target runs. same_as: Thor was 10.1 until CUDA 13 made it 11.0.
# desktop_code: a Tegra that some release lets run the desktop cubins of its generation.
# obsolete: CUDA 12 cannot build for it. unreleased: it cannot be bought yet. `requires` draws both only under --verbose.
architectures:
  - {sm: 20, name: Fermi, cores_per_sm: 32, first_toolkit: 3.0, last_toolkit: 8.0, last_branch: 390,
     examples: [GTX 480], obsolete: true}
  - {sm: 21, name: Fermi, cores_per_sm: 48, first_toolkit: 3.2, last_toolkit: 8.0, last_branch: 390,
     examples: [GTX 460], obsolete: true}
  - {sm: 30, name: Kepler, cores_per_sm: 192, first_toolkit: 4.2, last_toolkit: 10.2, last_branch: 470,
     examples: [GTX 680], obsolete: true}
  - {sm: 32, name: Kepler, cores_per_sm: 192, first_toolkit: 6.0, last_toolkit: 10.2,
     tegra: true, examples: [Jetson TK1], obsolete: true}
  - {sm: 35, name: Kepler, cores_per_sm: 192, first_toolkit: 5.0, last_toolkit: 11.8, last_branch: 470,
     examples: [K40, GTX 780], obsolete: true}
  - {sm: 37, name: Kepler, cores_per_sm: 192, first_toolkit: 6.5, last_toolkit: 11.8, last_branch: 470,
     examples: [K80], obsolete: true}
  - {sm: 50, name: Maxwell, cores_per_sm: 128, first_toolkit: 6.0, last_toolkit: 12.9, last_branch: 580,
     examples: [GTX 750, M10]}
  - {sm: 52, name: Maxwell, cores_per_sm: 128, first_toolkit: 6.5, last_toolkit: 12.9, last_branch: 580,
     examples: [GTX 980, M60]}
  - {sm: 53, name: Maxwell, cores_per_sm: 128, first_toolkit: 7.0, last_toolkit: 12.9,
     tegra: true, examples: [Jetson Nano, Jetson TX1]}
  - {sm: 60, name: Pascal, cores_per_sm: 64, first_toolkit: 8.0, last_toolkit: 12.9, first_branch: 367, last_branch: 580,
     examples: [P100]}
  - {sm: 61, name: Pascal, cores_per_sm: 128, first_toolkit: 8.0, last_toolkit: 12.9, first_branch: 367, last_branch: 580,
     examples: [GTX 1080, P40, P4]}
  - {sm: 62, name: Pascal, cores_per_sm: 128, first_toolkit: 8.0, last_toolkit: 12.9,
     tegra: true, examples: [Jetson TX2]}
  - {sm: 70, name: Volta, cores_per_sm: 64, first_toolkit: 9.0, last_toolkit: 12.9, first_branch: 384, last_branch: 580,
     examples: [V100, TITAN V]}
  - {sm: 72, name: Volta, cores_per_sm: 64, first_toolkit: 9.2, last_toolkit: 12.9,
     tegra: true, examples: [Jetson AGX Xavier, Jetson Xavier NX]}
  - {sm: 75, name: Turing, cores_per_sm: 64, first_toolkit: 10.0, first_branch: 410, examples: [T4, RTX 2080, GTX 1660]}
  - {sm: 80, name: Ampere, cores_per_sm: 64, first_toolkit: 11.0, first_branch: 450, examples: [A100, A30]}
  - {sm: 86, name: Ampere, cores_per_sm: 128, first_toolkit: 11.1, first_branch: 455, examples: [RTX 3090, A10, A40]}
  - {sm: 87, name: Ampere, cores_per_sm: 128, first_toolkit: 11.4,
     tegra: true, desktop_code: true, examples: [Jetson AGX Orin, Jetson Orin Nano]}
  - {sm: 88, name: Ampere, first_toolkit: 13.0, tegra: true}
  - {sm: 89, name: Ada, cores_per_sm: 128, first_toolkit: 11.8, first_branch: 520, examples: [RTX 4090, L4, L40S]}
  - {sm: 90, name: Hopper, cores_per_sm: 128, first_toolkit: 11.8, first_branch: 520, examples: [H100, H200, GH200]}
  - {sm: 100, name: Blackwell, cores_per_sm: 128, first_toolkit: 12.8, first_branch: 570,
     family: [100, 103, 107], examples: [B200, GB200]}
  - {sm: 101, name: Blackwell, cores_per_sm: 128, first_toolkit: 12.8, last_toolkit: 12.9,
     tegra: true, same_as: 110, family: [101, 110]}
  - {sm: 103, name: Blackwell Ultra, cores_per_sm: 128, first_toolkit: 12.9, first_branch: 580,
     family: [103, 107], examples: [B300, GB300]}
  - {sm: 107, name: Rubin, first_toolkit: 13.4, first_branch: 615, family: [107], unreleased: true}
  - {sm: 110, name: Blackwell, cores_per_sm: 128, first_toolkit: 13.0,
     tegra: true, same_as: 101, family: [101, 110], examples: [Jetson AGX Thor]}
  - {sm: 120, name: Blackwell, cores_per_sm: 128, first_toolkit: 12.8, first_branch: 570,
     family: [120, 121], examples: [RTX 5090, RTX PRO 6000]}
  - {sm: 121, name: Blackwell, cores_per_sm: 128, first_toolkit: 12.9, first_branch: 580,
     family: [121], examples: [DGX Spark]}
