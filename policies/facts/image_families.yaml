# Families of images whose config says what their layers hold. The forecast of --quick rests on these.
# The first row that matches holds. All of it comes from recipes and from others' dumps; no real image was read.
#
# Sources: the recipes of nvidia/cuda (gitlab.com/nvidia/container-images/cuda), dusty-nv/jetson-containers and
# vllm-project/vllm; published `docker inspect` and `docker history` output of NGC PyTorch 21.12, 25.10 and 26.07.
#
# when      globs over NAME=VALUE; each must match a variable of the config
# cuda      the variables that may give its CUDA version
# targets   the variables that may list its GPU targets. A family with none holds only NVIDIA's own libraries
# versions  other variables that `inspect --quick` lists
# compat    its forward-compatibility driver: `script` if a start-up script switches it on, `runtime` if the container
#           runtime does, and `unknown` if it may have one
# tegra     it is built for Jetson
# ends_at   globs over the ENV or LABEL that closes its publisher's part of the history. Later layers are someone else's
# steps     globs over the steps of its publisher's layers, of which the last closes that part if `ends_at` is not found
image_families:
  - name: NGC
    when: ["CUDA_DRIVER_VERSION=?**", "CUDA_VERSION=?**"]
    cuda: CUDA_VERSION
    targets: [TORCH_CUDA_ARCH_LIST, CUDA_ARCH_LIST]
    versions: [NVIDIA_PYTORCH_VERSION, NVIDIA_VLLM_VERSION, NVIDIA_TRITON_SERVER_VERSION, NVIDIA_TENSORRT_VERSION,
               NVIDIA_TENSORFLOW_VERSION, PYTORCH_BUILD_VERSION, CUDNN_VERSION, TRT_VERSION, NCCL_VERSION]
    compat: script
    ends_at: "**LABEL **com.nvidia.build.ref=**"
    steps: ["**|** NVIDIA_*_VERSION=**", "**|** NVIDIA_BUILD_*=**", "**|** PYTORCH_BUILD_VERSION=**",
            "**|** CUDA_DRIVER_VERSION=**", "**/nvidia/build-scripts/**", "**installCUDA.sh**", "**installLIBS.sh**",
            "**/opt/transfer/**", "**COPY ** /opt/nvidia/**", "**COPY NVIDIA_Deep_Learning_Container_License**"]
  - name: vLLM
    when: VLLM_USAGE_SOURCE=*-docker-image
    cuda: CUDA_VERSION
    targets: TORCH_CUDA_ARCH_LIST
    ends_at: ["**ENV VLLM_USAGE_SOURCE=**"]
    compat: runtime
    steps: ["**|** CUDA_VERSION=** PYTHON_VERSION=**", "**|** INSTALL_KV_CONNECTORS=**", "**/vllm-workspace/**",
            "**COPY examples examples**", "**COPY benchmarks benchmarks**", "**COPY ./vllm/collect_env.py**"]
  - name: dustynv
    when: [NVCC_PATH=/usr/local/cuda/bin/nvcc, CUDNN_LIB_PATH=/usr/lib/aarch64-linux-gnu]
    cuda: [CUDA_INSTALLED_VERSION, CUDA_VERSION]
    targets: [TORCH_CUDA_ARCH_LIST, CUDA_ARCHITECTURES, CUDAARCHS]
    versions: L4T_VERSION
    compat: unknown
    tegra: true
    steps: ["**|** CUDA_ARCH_LIST=**", "**|** TORCH_CUDA_ARCH_*=**", "**/tmp/**install*.sh**", "**/tmp/**build*.sh**"]
  - name: L4T
    when: [NVARCH=arm64, "NV_CUDA_CUDART_VERSION=?**"]
    cuda: CUDA_VERSION
    versions: [NV_LIBCUBLAS_VERSION, L4T_VERSION]
    compat: unknown
    tegra: true
    steps: &cuda_steps ["** cuda-*=${NV_**", "** ${NV_*_PACKAGE}**", "**apt-mark hold ${NV_**", "**/etc/ld.so.conf.d/nvidia.conf**",
                        "**COPY **NGC-DL-CONTAINER-LICENSE**", "**COPY ** /opt/nvidia/**"]
  - name: nvidia/cuda
    when: ["NV_CUDA_CUDART_VERSION=?**", "CUDA_VERSION=?**"]
    cuda: CUDA_VERSION
    versions: [NV_LIBCUBLAS_VERSION, NV_CUDNN_VERSION, NCCL_VERSION]
    compat: runtime
    steps: *cuda_steps
