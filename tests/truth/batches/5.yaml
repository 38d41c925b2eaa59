# Diffusion, text to speech, OCR, serving, monitoring and notebooks: 16 environments and 10 public bug reports, written by a model.

nvitop:
  base: debian-trixie
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-09-15 nvitop==1.5.3 nvitop-exporter==1.5.3 setuptools
  command: [nvitop-exporter, --version]

nvtop:
  base: debian-minimal
  dockerfile: |
    RUN sed -i 's/ main$/ main contrib non-free/' /etc/apt/sources.list
    RUN apt-get install -y --no-install-recommends nvtop
  command: [nvtop, --version]
nsight-compute:
  base: debian-minimal
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge nsight-compute=2025.2.1.3
    ENV PATH=/opt/conda/bin:$PATH
  command: [ncu, --version]

# It holds Triton Inference Server, which is written in C++.
pytriton:
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-09-15 nvidia-pytriton==0.7.0 setuptools
  program: |
    from pytriton.triton import Triton, TritonConfig
    print(Triton, TritonConfig(http_port=8000))
gpustat-two-pynvml:
  report: https://github.com/wookayin/gpustat/issues/153
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2023-05-04 gpustat==1.1 pynvml==11.5.0 setuptools
  command: [gpustat, --version]
  cause: pynvml
# A sample model stands in for a voice. Piper's --cuda asks for the same provider.
piper-cpu-runtime:
  report: https://github.com/OHF-Voice/wyoming-piper/issues/32
  base: debian
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-09-30 piper-tts==1.3.0 setuptools
  program: |
    import onnxruntime
    from onnxruntime.datasets import get_example
    from piper import PiperVoice
    onnxruntime.InferenceSession(get_example("sigmoid.onnx"), providers=["CUDAExecutionProvider"])
  fails_if: is not in available provider names
  cause: onnxruntime
# PaddlePaddle 3's GPU build is not on PyPI, so this has the CPU build.
paddleocr-langchain1:
  report: https://github.com/PaddlePaddle/PaddleOCR/issues/16711
  base: debian
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libgomp1 libgl1 libglib2.0-0
    RUN pip install --uploaded-prior-to 2025-10-19 paddlepaddle==3.2.0 "paddleocr[all]==3.3.0" langchain==1.0.0 setuptools
  command: [paddleocr, --help]
  cause: langchain

nvdashboard-arm64:
  base: debian-arm64
  host: arm-h100-580
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-06-01 jupyterlab-nvdashboard==0.13.0 setuptools
  command: [jupyter, lab, --version]

# A sample model stands in for the download. The extra installs both builds of ONNX Runtime.
kokoro-onnx:
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-06-01 "kokoro-onnx[gpu]==0.4.9" setuptools
  program: |
    import onnxruntime
    from kokoro_onnx import Kokoro
    from onnxruntime.datasets import get_example
    onnxruntime.InferenceSession(get_example("sigmoid.onnx"), providers=["CUDAExecutionProvider", "CPUExecutionProvider"])
  fails_if: Failed to load (shared )?library|is not in available provider names
  cause: onnxruntime[-_]gpu|after its GPU build
onnxtr:
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-03-01 "onnxtr[gpu-headless]==0.6.2" setuptools
  program: |
    import onnxruntime
    from onnxtr.io import DocumentFile
    from onnxtr.models import EngineConfig, ocr_predictor
    print(ocr_predictor, onnxruntime.get_available_providers())

diffusers:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-05-01 "diffusers[torch]==0.33.1" transformers==4.51.3 sentencepiece torch==2.6.0 numpy==2.2.5 setuptools
  program: |
    from diffusers import EulerDiscreteScheduler, FluxPipeline, StableDiffusionXLPipeline
    print(FluxPipeline, StableDiffusionXLPipeline, EulerDiscreteScheduler())
quanto-gradio:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-06-01 optimum-quanto==0.2.7 diffusers==0.33.1 transformers==4.51.3 gradio==5.29.0 accelerate torch==2.6.0 numpy==2.2.5 setuptools
  program: |
    import gradio as gr
    from diffusers import WanPipeline
    from optimum.quanto import qfloat8, quantize
    print(WanPipeline, qfloat8, gr.Interface(str.upper, "text", "text", analytics_enabled=False))
chatterbox:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-06-20 chatterbox-tts==0.1.2 torch==2.6.0 numpy==2.2.6 setuptools
  program: |
    from chatterbox.tts import ChatterboxTTS
    print(ChatterboxTTS)
surya:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-04-01 surya-ocr==0.13.1 torch==2.6.0 numpy==2.2.4 setuptools
  command: [surya_ocr, --help]
docling:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-04-01 docling==2.28.4 torch==2.6.0 torchvision==0.21.0 numpy==2.2.4 setuptools
  command: [docling, --version]
litserve:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-05-01 litserve==0.2.8 timm==1.0.15 torch==2.6.0 torchvision==0.21.0 numpy==2.2.4 setuptools
  program: |
    import litserve
    import timm
    print(litserve.LitServer, type(timm.create_model("resnet18")))
# It runs a notebook of one cell. The kernel talks over Unix sockets.
nbconvert:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-04-01 jupyterlab==4.3.6 ipywidgets matplotlib torch==2.6.0 numpy==2.2.4 setuptools
    RUN mkdir -p /workspace && python3 -c "import nbformat as n; n.write(n.v4.new_notebook(cells=[n.v4.new_code_cell('import torch; print(torch.version.cuda)')]), '/workspace/train.ipynb')"
  command: [jupyter, nbconvert, --execute, --to, notebook, --stdout, --KernelManager.transport=ipc, --KernelManager.ip=/tmp/kernel, /workspace/train.ipynb]
# Colab already had coqpit, whose files coqpit-config overwrites and the uninstall removes.
coqui-tts-coqpit:
  report: https://github.com/idiap/coqui-ai-TTS/issues/359
  base: torch-2.6.0
  dockerfile: |
    RUN pip install coqpit==0.0.17
    RUN pip install --uploaded-prior-to 2025-04-12 coqui-tts==0.26.0 torch==2.6.0 torchaudio==2.6.0 numpy==1.26.4 setuptools
    RUN pip uninstall -y coqpit
  program: |
    from TTS.api import TTS
  cause: (?i)coqpit
# The program has the imports of the report's project, which is not on PyPI.
kokoro-no-portaudio:
  report: https://github.com/cheuerde/kokoro-tts-cli/issues/2
  base: torch-2.6.0
  dockerfile: |
    RUN apt-get install -y --no-install-recommends espeak-ng
    RUN pip install --uploaded-prior-to 2025-03-21 sounddevice==0.5.1 phonemizer==3.3.0 setuptools
  program: |
    import phonemizer
    import sounddevice
    import torch
  cause: (?i)portaudio

torchserve:
  base: torch-2.1.2
  dockerfile: |
    RUN apt-get install -y --no-install-recommends default-jre-headless
    RUN pip install --uploaded-prior-to 2024-02-15 torchserve==0.9.0 torch-model-archiver==0.9.0 pynvml==11.4.1 pyyaml torch==2.1.2 numpy==1.26.4 setuptools
  command: [torchserve, --version]
doctr:
  base: torch-2.1.2
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libgl1 libglib2.0-0 libpango-1.0-0 libpangoft2-1.0-0
    RUN pip install --uploaded-prior-to 2024-03-15 "python-doctr[torch]==0.8.1" torch==2.1.2 torchvision==0.16.2 numpy==1.26.4 setuptools
  program: |
    from doctr.io import DocumentFile
    from doctr.models import crnn_vgg16_bn
    print(type(crnn_vgg16_bn(pretrained=False, pretrained_backbone=False)))
# The report has PyTorch 2.2.0, and its project pins this Diffusers.
diffusers-cached-download:
  report: https://github.com/mit-han-lab/distrifuser/issues/24
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2024-11-26 diffusers==0.24.0 huggingface-hub==0.26.0 transformers torch==2.1.2 numpy==1.26.4 setuptools
  program: |
    from diffusers import StableDiffusionPipeline, StableDiffusionXLPipeline, UNet2DConditionModel
  cause: cached_download|huggingface[-_]hub
# The report names no versions. This PyTorch also has no torch.xpu.
diffusers-torch-xpu:
  report: https://github.com/hustvl/DiffusionDrive/issues/92
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2025-12-20 diffusers==0.36.0 torch==2.1.2 numpy==1.26.4 setuptools
  program: |
    from diffusers.schedulers import DDIMScheduler
  cause: xpu|diffusers
# The program has the import that fails in Fooocus, which is not on PyPI.
gradio4-iocomponent:
  report: https://github.com/camenduru/Fooocus-docker/issues/2
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2023-12-07 gradio==4.8.0 numpy==1.26.2 setuptools
  program: |
    import torch
    from gradio.components.base import IOComponent, _Keywords
  cause: IOComponent|gradio
# The report has Ubuntu's Notebook 6.4.8 under a newer traitlets from pip. Here both come from pip.
notebook-traitlets:
  report: https://github.com/Sxela/WarpFusion/pull/79
  base: torch-2.1.2
  dockerfile: |
    RUN pip install --uploaded-prior-to 2023-10-08 notebook==6.4.8 traitlets==5.11.2 setuptools
  command: [jupyter-notebook, --version]
  cause: traitlets|jupyter[-_]server
# The release is the first after the report.
torchserve-no-nvgpu:
  report: https://github.com/pytorch/serve/pull/1474
  base: torch-2.1.2
  dockerfile: |
    RUN pip install torchserve==0.5.3 setuptools==69.0.3
  program: |
    # The server's metrics collector makes this call on a host with one GPU.
    from ts.metrics.system_metrics import gpu_utilization
    gpu_utilization(1)
  cause: nvgpu
