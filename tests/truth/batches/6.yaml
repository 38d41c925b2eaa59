# A mix of older releases, conda environments, recommenders, language, forecasting and OpenCL: 15 environments and 10 public bug reports, written by a model.

conda-pytorch-1.11:
  base: debian-minimal
  host: a100-535
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge python=3.9 "pytorch=1.11.0=cuda112*" "numpy<2"
    ENV PATH=/opt/conda/bin:$PATH
  program: |
    import torch
    print(torch.version.cuda, torch.nn.Linear(4, 2))
numpyro-conda:
  base: debian-minimal
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge python=3.10 "jaxlib=0.6.0=cuda*" jax=0.6.0 numpyro=0.19.0
    ENV PATH=/opt/conda/bin:$PATH
  program: |
    import numpyro
    from numpyro.infer import MCMC, NUTS
    print(numpyro.__version__, MCMC, NUTS)
ucx:
  base: debian-minimal
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge ucx=1.19.1 cuda-cudart cuda-version=12.9
    ENV PATH=/opt/conda/bin:$PATH
  command: [ucx_info, -v]
# A C++ program that plays the game of Go, and reaches the GPU through OpenCL.
leela-zero:
  base: debian-minimal
  dockerfile: |
    RUN apt-get install -y --no-install-recommends leela-zero
    RUN mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 >/etc/OpenCL/vendors/nvidia.icd
  command: [/usr/games/leelaz, --help]
blender:
  base: debian-minimal
  dockerfile: |
    RUN apt-get install -y --no-install-recommends blender
    ENV NVIDIA_DRIVER_CAPABILITIES=all
  command: [blender, --background, --factory-startup, --python-exit-code, "1", --python-expr, "import _cycles; print(_cycles.get_device_types())"]

mpi4py-conda:
  base: miniforge
  dockerfile: |
    RUN conda create -y -p /opt/conda/envs/mpi -c conda-forge python=3.11 mpi4py=4.1.2 openmpi=5.0.5 cuda-cudart cuda-version=12.9
    ENV OMPI_MCA_opal_cuda_support=true
  command: [/opt/conda/bin/conda, run, -n, mpi, python, -c, "import mpi4py; mpi4py.rc.initialize = False; from mpi4py import MPI; print(MPI.Get_library_version())"]

# The report has Python 3.12. Neither has distutils, and nothing here brings setuptools.
gputil-distutils:
  report: https://github.com/anderskm/gputil/issues/53
  base: debian-trixie
  dockerfile: |
    RUN pip install GPUtil==1.4.0
  program: |
    import GPUtil
  cause: distutils|setuptools
# The report has Arch Linux, with the same glibc. This is an earlier build, for Python 3.10 and CUDA 11.8, which imports.
conda-pytorch-execstack:
  report: https://github.com/conda-forge/pytorch-cpu-feedstock/issues/350
  base: debian-trixie
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge python=3.10 "pytorch=2.5.1=cuda118*"
    ENV PATH=/opt/conda/bin:$PATH
  program: |
    import torch

wgpu:
  base: debian
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libvulkan1 libegl1 libxext6
    RUN pip install --uploaded-prior-to 2025-06-01 wgpu==0.22.1 setuptools
    ENV NVIDIA_DRIVER_CAPABILITIES=all
  program: |
    import wgpu.backends.wgpu_native as native
    print(native.lib_path, native.__version__)
thundersvm-cuda9:
  report: https://github.com/Xtra-Computing/thundersvm/issues/219
  base: debian
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libgomp1
    RUN pip install thundersvm==0.3.12 numpy==1.26.4 scikit-learn==1.3.2 setuptools==69.0.3
  program: |
    from thundersvm import SVC
  cause: lib(cusparse|cudart)\.so\.9\.0
# The report is from 2019, and this is a later release. No ICD file names NVIDIA's OpenCL driver.
pyopencl-no-icd:
  report: https://github.com/NVIDIA/nvidia-docker/issues/919
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-06-15 pyopencl==2024.2.6 setuptools
  program: |
    import pyopencl as cl
    print(cl.get_platforms())
  cause: (?i)\bicd\b|OpenCL/vendors

nvcomp-arm64:
  base: debian-arm64
  host: arm-h100-580
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-10-01 nvidia-nvcomp-cu12==5.0.0.6 numpy setuptools
  program: |
    from nvidia import nvcomp
    print(nvcomp.__version__, nvcomp.Codec)

spacy:
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-06-10 "spacy[cuda12x]==3.7.5" setuptools
  program: |
    import cupy
    import spacy
    print(cupy.__version__, spacy.blank("en").pipe_names)
  cause: libcusparse
# The report's NumPy came with a later install. Its spaCy is the one that scispaCy pins.
spacy-numpy2:
  report: https://github.com/explosion/spaCy/issues/13927
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2026-02-26 spacy==3.7.5 cupy-cuda12x==13.6.0 setuptools
    RUN pip install numpy==2.0.2
  program: |
    import spacy
  cause: (?i)numpy

torch-geometric:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-04-01 torch-geometric==2.6.1 torch==2.6.0 numpy==2.2.4 setuptools
  program: |
    from torch_geometric.nn import GCNConv
    print(GCNConv(8, 4))
monai:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-07-01 "monai[nibabel,skimage]==1.5.0" torch==2.6.0 numpy==2.2.6 setuptools
  command: [python3, -c, "import monai; monai.config.print_config()"]
torchtune:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-04-15 torchtune==0.6.1 torchao==0.9.0 torch==2.6.0 torchvision==0.21.0 numpy==2.2.4 setuptools
  command: [tune, ls]
neuralforecast:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-05-20 neuralforecast==3.0.1 torch==2.6.0 numpy==2.2.5 setuptools
  program: |
    from neuralforecast.models import NHITS
    print(type(NHITS(h=12, input_size=24)))
  cause: scipy
# The report has PyTorch 2.8.0. In both, the wheel for CUDA 11 overwrites the NCCL of the wheel for CUDA 12.
torch-two-nccl:
  report: https://github.com/rwth-i6/returnn/issues/1802
  base: torch-2.6.0
  dockerfile: |
    RUN pip install nvidia-nccl-cu11==2.14.3 setuptools==80.9.0
  program: |
    import torch
  cause: (?i)nccl
# The report's PyTorch is newer. The program builds the module that Triton builds before its first kernel.
triton-no-python-h:
  report: https://github.com/daydreamlive/scope/issues/84
  base: torch-2.6.0
  dockerfile: |
    RUN apt-get install -y --no-install-recommends gcc libc6-dev
    RUN pip install setuptools==80.9.0
  program: |
    import torch
    from triton.backends.nvidia.driver import CudaUtils
    CudaUtils()
  cause: Python\.h|python3(\.11)?-dev

fastai:
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-02-15 fastai==2.7.14 torch==2.1.2 torchvision==0.16.2 numpy==1.26.4 setuptools
  program: |
    from fastai.vision.all import resnet18, vision_learner
    print(vision_learner, type(resnet18()))
speechbrain:
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-02-15 speechbrain==0.5.16 soundfile torch==2.1.2 torchaudio==2.1.2 numpy==1.26.4 setuptools
  program: |
    from speechbrain.pretrained import EncoderClassifier
    print(EncoderClassifier)
# The report does not name its PyTorch. This one is older than the 2.4 that FBGEMM 0.8.0 was built for.
fbgemm-older-torch:
  report: https://github.com/pytorch/FBGEMM/issues/2938
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-08-06 fbgemm-gpu==0.8.0 numpy==1.26.4 setuptools
  program: |
    import torch
    import fbgemm_gpu
  fails_if: undefined symbol
  cause: fbgemm
# The report has PyTorch 2.5.1, which also has no torch.int1. The release of TorchAO is a guess from its date.
torchao-older-torch:
  report: https://github.com/Tencent-Hunyuan/Hunyuan-GameCraft-1.0/issues/24
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-09-19 torchao==0.13.0 torch==2.1.2 numpy==1.26.4 setuptools
  program: |
    import torchao.quantization
  cause: int1|torchao
# The program has the import that fails in the report's demo, which is not on PyPI.
invisible-watermark-libgl:
  report: https://github.com/Stability-AI/generative-models/issues/21
  base: torch-2.1.2
  dockerfile: |
    RUN pip install invisible-watermark==0.2.0 opencv-python==4.8.0.74 torch==2.1.2 numpy==1.26.4 setuptools==68.0.0
  program: |
    from imwatermark import WatermarkEncoder
  cause: libGL\.so\.1
