# What is started in each image of ../images.yaml. Images that share layers stand together. ../README.md explains the keys.

torch-2.5.1:
  program: &torch |
    import torch
    assert torch.backends.cuda.is_built()
torch-2.6-companions:
  program: |
    import torch
    import torchaudio
    import torchvision
torch-2.6-torchaudio-2.10:
  program: |
    import torch
    import torchaudio
  cause: torchaudio
torch-2.6-torchvision-0.23:
  program: |
    import torch
    import torchvision
  cause: torchvision
faster-whisper:
  program: |
    from faster_whisper import WhisperModel
# The stub then refuses the session, and ONNX Runtime falls back to the CPU.
onnxruntime:
  program: &onnxruntime |
    import onnxruntime
    from onnxruntime.datasets import get_example
    assert "CUDAExecutionProvider" in onnxruntime.get_available_providers()
    onnxruntime.InferenceSession(get_example("sigmoid.onnx"), providers=["CUDAExecutionProvider"])
  fails_if: Failed to load library
onnxruntime-overwritten:
  program: *onnxruntime
  cause: onnxruntime
onnxruntime-cuda-mismatch:
  program: *onnxruntime
  fails_if: Failed to load library
  cause: libcublasLt.so.11

torch-2.1.2:
  program: *torch
awq:
  program: &awq |
    import torch
    import awq_ext
awq-abi:
  program: *awq
  cause: awq_ext
exllamav2:
  program: |
    import exllamav2
  cause: nvcc|compiler

sgl-no-cuda-home:
  program: &sgl |
    import sgl_kernel
  cause: CUDA_HOME
sgl-cuda-home:
  program: *sgl
torch-2.8-bitsandbytes:
  program: |
    import bitsandbytes
torch-2.8-xformers:
  program: |
    import xformers.ops

torch-cupy-jax:
  program: |
    import torch
    import torchaudio
    import torchvision
    import cupy
    import jax
conda-pytorch:
  program: *torch
vllm:
  program: |
    from vllm import LLM
cudf:
  program: |
    import cudf
tensorflow:
  program: |
    import tensorflow

# With a real driver TensorFlow opens its CUDA libraries before it registers a GPU. With the stub it must be told to.
tf215-bare:
  program: &tensorflow |
    import ctypes, os
    os.environ["TF_CPP_VMODULE"] = "dso_loader=1"
    import tensorflow
    framework = ctypes.CDLL(tensorflow.sysconfig.get_lib() + "/libtensorflow_framework.so.2")
    framework._ZN3tsl8internal9DsoLoader22TryDlopenCUDALibrariesEv(ctypes.create_string_buffer(64))
  fails_if: &no-library Could not find cuda drivers|Could not load dynamic library 'libcu
  cause: libcudart
tf215-cuda:
  program: *tensorflow
  fails_if: *no-library
tf215-cudnn9:
  program: *tensorflow
  fails_if: *no-library
  cause: libcudnn|libcufft|libcusolver|libcusparse

taichi:
  program: &taichi |
    import taichi
  cause: libX11
taichi-x11:
  program: *taichi
gpt4all-bare:
  program: &gpt4all |
    import gpt4all
    assert gpt4all._pyllmodel.cuda_found, "libcudart.so.11.0 was not found"
  cause: libcudart.so.11
gpt4all-cuda:
  program: *gpt4all
pycolmap:
  program: &pycolmap |
    import pycolmap
    assert pycolmap.has_cuda
  cause: libGL
pycolmap-gl:
  program: *pycolmap
  cause: libcudart.so.12
pycolmap-ldpath:
  program: *pycolmap
qiskit-aer:
  program: |
    from qiskit_aer import AerSimulator
xgboost:
  program: |
    import xgboost
    assert xgboost.build_info()["USE_CUDA"]
tensorrt:
  program: |
    import tensorrt
hoomd:
  program: |
    import hoomd
    assert hoomd.version.gpu_enabled

gromacs:
  command: [gmx, --version]
colmap:
  command: [colmap, help]
hashcat:
  command: [hashcat, -I]
  fails_if: Failed to initialize NVIDIA RTC library
  cause: nvrtc|NVRTC
llama-cpp:
  command: [llama-server, --version]
ollama:
  command: [ollama, --version]
