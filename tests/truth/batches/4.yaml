# JAX, TensorFlow, RAPIDS, reinforcement learning, quantum computing, chemistry and biology: 16 environments and 10 public bug reports, written by a model.

# The report has a Mac and JAX 0.4.17, whose jaxlib has left PyPI.
jax-scipy-tril:
  report: https://github.com/jax-ml/jax/issues/20965
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-04-28 jax==0.4.18 jaxlib==0.4.18 scipy==1.13.0 numpy==1.26.4 setuptools
  program: |
    import jax.scipy.linalg
  cause: (?i)scipy
# The report names no versions. These are Colab's on its date, with JAX's CPU build for its CUDA build.
haiku-linear-util:
  report: https://github.com/GMdSilva/gms_natcomms_1705932980_data/issues/1
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-04-28 dm-haiku==0.0.10 jax==0.4.26 jaxlib==0.4.26 setuptools
  program: |
    import haiku
  cause: linear_util|typing_extensions
# An old JAX is installed over Colab's, whose CUDA plugin stays. The versions are a guess from the traceback and the date.
jax-leftover-plugin:
  report: https://github.com/prs-eth/thera/issues/7
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-03-23 jax-cuda12-plugin==0.5.1 jax-cuda12-pjrt==0.5.1 setuptools
    RUN pip install --uploaded-prior-to 2025-03-23 jax==0.4.18 jaxlib==0.4.18 numpy==1.26.4 scipy==1.11.4
  program: |
    import jax
    print(jax.devices())
  fails_if: Jax plugin configuration error
  cause: jax[-_]cuda12[-_]p|jaxlib
tensorflow-protobuf4:
  report: https://github.com/tensorflow/tensorflow/issues/56266
  base: debian
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge python=3.8 pip
    ENV PATH=/opt/conda/bin:$PATH
    RUN pip install tensorflow==2.7.1 protobuf==4.21.1 tensorboard==2.9.0 numpy==1.22.4
  program: |
    import tensorflow
  cause: protobuf
# This is the report's server with CUDA 11.2.
mxnet-no-cudnn:
  report: https://github.com/apache/mxnet/issues/20279
  host: a100-580
  base: debian
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libgomp1 libquadmath0
    RUN conda create -y -p /opt/conda -c conda-forge python=3.8 pip cudatoolkit=11.2 nccl
    ENV PATH=/opt/conda/bin:$PATH LD_LIBRARY_PATH=/opt/conda/lib
    RUN pip install mxnet-cu112==1.8.0.post0 numpy==1.20.3
  program: |
    import mxnet
  cause: libcudnn\.so\.8
kvikio:
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-10-20 kvikio-cu12==25.10.0 setuptools
  program: |
    import kvikio
    import kvikio.defaults
    print(kvikio.__version__, kvikio.CuFile)

# A C program that reconstructs MRI scans.
bart:
  base: debian-minimal
  dockerfile: |
    RUN sed -i 's/ main$/ main contrib non-free/' /etc/apt/sources.list
    RUN apt-get install -y --no-install-recommends bart-cuda
  command: [bart, version]
# A Java program for phylogenetics. It reaches the GPU through BEAGLE's OpenCL plugin.
beast:
  base: debian-minimal
  dockerfile: |
    RUN apt-get install -y --no-install-recommends beast-mcmc default-jre-headless
    RUN mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 >/etc/OpenCL/vendors/nvidia.icd
  command: [beast-mcmc, -beagle_info]
  fails_if: Failed to load BEAGLE library
  cause: (?i)beagle

rmm-arm64:
  base: debian-arm64
  host: arm-h100-580
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-10-20 rmm-cu12==25.10.0 setuptools
  program: |
    import rmm
    print(rmm.__version__, rmm.mr.PoolMemoryResource)

flax:
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-01-10 "jax[cuda12]==0.4.38" flax==0.10.2 optax==0.2.4 setuptools
  program: |
    import flax.linen as nn
    import optax
    from jax_cuda12_plugin import _versions
    print(nn.Dense(8), optax.adam(1e-3), _versions.cudnn_get_version())
lightning-gpu:
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-07-25 custatevec-cu12 pennylane==0.42.1 pennylane-lightning-gpu==0.42.0 setuptools
  program: |
    import pennylane as qml
    from pennylane_lightning.lightning_gpu import LightningGPU
    from pennylane_lightning.lightning_gpu_ops import backend_info
    print(qml.__version__, LightningGPU, backend_info())
  cause: nvJitLink
lightning-tensor-no-cutensornet:
  report: https://github.com/PennyLaneAI/pennylane-lightning/issues/1008
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-11-26 custatevec-cu12 nvidia-cusparse-cu12==12.3.1.170 nvidia-cusolver-cu12==11.6.1.9 setuptools
    RUN pip install --uploaded-prior-to 2024-11-26 pennylane==0.39.0 pennylane-lightning-gpu==0.39.0 pennylane-lightning-tensor==0.39.0
  program: |
    import pennylane as qml
    qml.device("lightning.tensor", wires=3)
  cause: cutensor|lightning[-_.]tensor
cuda-q:
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-09-01 cuda-quantum-cu12==0.12.0 setuptools
  program: |
    import cudaq
    print(cudaq.__version__, cudaq.has_target("nvidia"))

cuml:
  base: cuda13-libs
  dockerfile: |
    RUN pip install --uploaded-prior-to 2026-01-10 cuml-cu13==25.12.0 cuda-toolkit==13.0.2 setuptools
  program: |
    import cuml
    from cuml.cluster import KMeans
    print(cuml.__version__, KMeans)
brax:
  base: cuda13-libs
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-12-20 brax==0.14.0 "jax[cuda13]==0.8.1" setuptools
  program: |
    from brax import envs
    from brax.training.agents.ppo import train
    print(envs.get_environment, train.train)

keras-torch:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-04-15 keras==3.9.2 torch==2.6.0 numpy==2.1.3 setuptools
    ENV KERAS_BACKEND=torch
  program: |
    import keras
    print(keras.backend.backend(), keras.Sequential([keras.layers.Dense(4)]))
stable-baselines3:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-04-15 stable-baselines3==2.6.0 torch==2.6.0 numpy==2.2.4 setuptools
  program: |
    from stable_baselines3 import PPO
    print(PPO("MlpPolicy", "CartPole-v1").policy)
mace:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-05-15 mace-torch==0.3.13 torch==2.6.0 numpy==1.26.4 setuptools
  command: [mace_run_train, --help]
scvi-tools:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-03-15 scvi-tools==1.3.0 torch==2.6.0 numpy==2.1.3 setuptools
  program: |
    import scvi
    print(scvi.__version__, scvi.model.SCVI)
# The report has PyTorch 2.5.1 with cuBLAS 12.1. Here the second line brings back PyTorch's cuBLAS 12.4, which lacks the same function.
cuequivariance-old-cublas:
  report: https://github.com/ACEsuit/mace/issues/1070
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-07-11 cuequivariance==0.5.1 cuequivariance-torch==0.5.1 cuequivariance-ops-torch-cu12==0.5.1 numpy==2.2.6 setuptools
    RUN pip install torch==2.6.0
  program: |
    import torch
    import cuequivariance_ops_torch
  fails_if: Error while loading libcue_ops
  cause: cublasGemmGroupedBatchedEx|libcublas|nvidia[-_]cublas
# The report has Python 3.13 and Arch Linux's packages.
transformers-keras3:
  report: https://github.com/huggingface/transformers/issues/36410
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-02-26 transformers==4.49.0 tensorflow==2.18.0 torch==2.6.0 numpy==2.0.2 setuptools
  program: |
    from transformers import TFBartForConditionalGeneration
  cause: (?i)keras

chemprop:
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-07-15 chemprop==2.0.3 torch==2.1.2 numpy==1.26.4 setuptools
  command: [chemprop, train, --help]
# TensorFlow takes its CUDA libraries from the wheels that PyTorch brought.
tensorflow-probability:
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-04-15 tensorflow==2.16.1 "tensorflow-probability[tf]==0.24.0" nvidia-cuda-nvcc-cu12==12.3.107 numpy==1.26.4 setuptools
  program: |
    import tensorflow_probability as tfp
    print(tfp.__version__, tfp.distributions.Normal)
cellpose:
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-04-15 cellpose==3.0.7 torch==2.1.2 numpy==1.26.4 setuptools
  command: [cellpose, --version]
# The report does not name its PyTorch. This one is older than the 2.2 that TorchRL 0.3.0 was released with.
torchrl-binaries:
  report: https://github.com/pytorch/rl/issues/1926
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-02-19 torchrl==0.3.0 tensordict==0.3.0 torch==2.1.2 numpy==1.26.4 setuptools
  program: |
    import torchrl
  fails_if: Failed to import torchrl C\+\+ binaries
  cause: torchrl|tensordict
# The release of Stable-Baselines3 is the newest on the report's date.
stable-baselines3-gymnasium1:
  report: https://github.com/aidudezzz/deepbots-tutorials/issues/43
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-06-30 stable-baselines3==2.3.2 torch==2.1.2 numpy==1.26.4 setuptools
    RUN pip install --uploaded-prior-to 2024-06-30 gymnasium==1.0.0a2 shimmy==2.0.0 numpy==1.26.4
  program: |
    import stable_baselines3
  cause: gymnasium
