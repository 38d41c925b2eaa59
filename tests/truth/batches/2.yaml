# Vision, video, speech and 3D: 16 environments and 10 public bug reports (those with `report`), grouped by base.

cvcuda:
  base: debian
  host: a100-535
  dockerfile: |
    RUN pip install cvcuda-cu12==0.15.0
  program: |
    try:
        import cvcuda
    except ImportError as error:
        raise SystemExit(error.__cause__ or error)
pynvvideocodec:
  base: debian
  dockerfile: |
    RUN pip install pynvvideocodec==2.0.5
  program: |
    import PyNvVideoCodec as nvc
    print(nvc.CreateDecoder, nvc.CreateEncoder)
  cause: libnvidia-encode|libnvcuvid|NVIDIA_DRIVER_CAPABILITIES
open3d:
  base: debian
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libegl1 libgl1 libgomp1
    RUN pip install open3d==0.19.0
  command: [open3d, --version]
h2o-java:
  base: debian
  dockerfile: |
    RUN apt-get install -y --no-install-recommends default-jre-headless libgomp1
    RUN pip install h2o==3.40.0.1
  command: [java, -jar, /usr/local/lib/python3.11/dist-packages/h2o/backend/bin/h2o.jar, -version]
rembg-slim:
  report: https://github.com/danielgatis/rembg/issues/744
  base: debian
  # A sample model stands in for the download. Without the JIT, pymatting imports in seconds.
  dockerfile: |
    RUN pip install "rembg[gpu]==2.0.65" onnxruntime-gpu==1.21.0
    ENV NUMBA_DISABLE_JIT=1
  program: |
    import rembg
    from onnxruntime.datasets import get_example
    providers = ["CUDAExecutionProvider", "CPUExecutionProvider"]
    rembg.new_session("u2net_custom", providers=providers, model_path=get_example("sigmoid.onnx"))
  cause: libcublas|libcudnn|libcudart
  fails_if: Failed to load library
paddle-libssl:
  report: https://github.com/PaddlePaddle/Paddle/issues/57493
  base: debian
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libgomp1
    RUN pip install paddlepaddle-gpu==2.5.1 numpy==1.26.4 setuptools==68.2.2
  program: |
    import paddle
    print(paddle.version.cuda())
  cause: libssl\.so\.1\.1|libcrypto\.so\.1\.1
spconv-newer-cumm:
  report: https://github.com/Luoyadan/CRB-active-3Ddet/issues/7
  base: debian
  # The report has Python 3.7.
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge python=3.10
    ENV PATH=/opt/conda/bin:$PATH
    RUN pip install spconv-cu113==2.1.21 cumm-cu113==0.4.9 numpy==1.26.4
  program: |
    import spconv
  cause: cumm

gstreamer-nvcodec:
  base: debian-minimal
  dockerfile: |
    RUN apt-get install -y --no-install-recommends gstreamer1.0-tools gstreamer1.0-plugins-bad
    ENV NVIDIA_DRIVER_CAPABILITIES=compute,video,utility
  command: [gst-inspect-1.0, nvcodec]

vali:
  # Its only kernels are for sm_75.
  host: t4-580
  base: debian-trixie
  dockerfile: |
    RUN pip install python-vali==4.8.7 numpy
    ENV NVIDIA_DRIVER_CAPABILITIES=compute,video,utility
  program: |
    import python_vali as vali
    print(vali.PyDecoder, vali.PixelFormat.NV12)
nvimgcodec:
  base: debian-trixie
  dockerfile: |
    RUN pip install "nvidia-nvimgcodec-cu12[nvjpeg]==0.6.1.37"
  program: |
    from nvidia import nvimgcodec
    print(nvimgcodec.__version__, nvimgcodec.__cuda_version__)

cucim:
  base: cuda12.4-wheels
  dockerfile: |
    RUN pip install cucim-cu12==25.6.0 cupy-cuda12x==13.4.1
  program: |
    from cucim import CuImage
    from cucim.skimage import filters
    print(CuImage, filters.gaussian)
cucim-cuda11-wheel:
  report: https://github.com/rapidsai/cucim/issues/296
  base: cuda12.4-wheels
  # The report names no release, so this is the one of its time. The report has Python 3.8.
  dockerfile: |
    RUN conda create -y -p /opt/conda -c conda-forge python=3.9
    ENV PATH=/opt/conda/bin:$PATH
    RUN pip install cucim==22.4.0 numpy==1.22.4
  program: |
    import cucim
    print(cucim.__version__)
    from cucim import CuImage
  cause: libcudart\.so\.11

cvcuda-cuda13:
  base: cuda13-libs
  dockerfile: |
    RUN pip install cvcuda-cu13==0.18.0 nvidia-nvimgcodec-cu13==0.9.0.20
  program: |
    import cvcuda
    from nvidia import nvimgcodec
    print(cvcuda.__version__, nvimgcodec.__version__)

whisper:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install openai-whisper==20250625 torch==2.6.0
  command: [whisper, --help]
easyocr:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install easyocr==1.7.2 torch==2.6.0 torchvision==0.21.0
  command: [easyocr, --help]
demucs:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install demucs==4.0.1 torch==2.6.0 torchaudio==2.6.0
  command: [demucs, --help]
gsplat:
  base: torch-2.6.0
  dockerfile: |
    RUN pip install gsplat==1.5.3 torch==2.6.0 setuptools packaging
  program: |
    import gsplat
    from gsplat.cuda._backend import _C
    print(gsplat.__version__, _C)
  cause: nvcc|CUDA toolkit
  fails_if: No CUDA toolkit found
ultralytics-libgl:
  report: https://github.com/bentoml/BentoYolo/issues/8
  base: torch-2.6.0
  dockerfile: |
    RUN pip install ultralytics==8.3.100 opencv-python==4.11.0.86 torch==2.6.0 torchvision==0.21.0
  command: [yolo, version]
  cause: libGL\.so\.1
basicsr-functional-tensor:
  report: https://github.com/xinntao/Real-ESRGAN/issues/768
  base: torch-2.6.0
  # An isolated build of basicsr would download a second PyTorch.
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libgl1 libglib2.0-0
    RUN pip install setuptools==75.8.0 wheel cython
    RUN pip install --no-build-isolation basicsr==1.4.2 opencv-python==4.11.0.86 torch==2.6.0 torchvision==0.21.0
  program: |
    from basicsr.archs.rrdbnet_arch import RRDBNet
  cause: functional_tensor|torchvision
pyannote-numpy2:
  report: https://github.com/huggingface/dataspeech/issues/41
  base: torch-2.6.0
  dockerfile: |
    RUN pip install pyannote.audio==3.2.0 numpy==2.2.6 huggingface-hub==0.32.4 torch==2.6.0 torchaudio==2.6.0
  program: |
    from pyannote.audio import Model
  cause: numpy|NumPy|np\.NaN
torchcodec-older-torch:
  report: https://github.com/huggingface/lerobot/issues/4393
  base: torch-2.6.0
  # The report has PyTorch 2.7.1. Both releases are older than this torchcodec needs.
  dockerfile: |
    RUN apt-get install -y --no-install-recommends ffmpeg libpython3.11
    RUN pip install torchcodec==0.11.0
  program: |
    import torchcodec.decoders
  cause: torchcodec

spconv:
  base: torch-2.1.2
  dockerfile: |
    RUN pip install spconv-cu120==2.3.6 numpy==1.26.4 setuptools==69.5.1
  program: |
    import spconv.pytorch as spconv
    print(spconv.SubMConv3d(16, 32, 3))
kornia-decord:
  base: torch-2.1.2
  dockerfile: |
    RUN pip install kornia==0.7.1 decord==0.6.0 torch==2.1.2 numpy==1.26.4
  program: |
    import torch
    import decord
    import kornia
    decord.bridge.set_bridge("torch")
    print(torch.version.cuda, kornia.filters.sobel(torch.ones(1, 1, 8, 8)).shape)
opencv-two-releases:
  report: https://github.com/opencv/opencv-python/issues/884
  base: torch-2.1.2
  # The report's image has an older OpenCV in the same folder. Here the headless wheel supplies it.
  dockerfile: |
    RUN pip install opencv-python==4.8.0.76 numpy==1.26.4
    RUN pip install opencv-python-headless==4.7.0.72 numpy==1.26.4
  program: |
    import torch
    import cv2
mmcv-without-ops:
  report: https://github.com/AILab-CVC/YOLO-World/issues/353
  base: torch-2.1.2
  # The report does not name its build of mmcv. mmcv-lite is the one without the extension.
  dockerfile: |
    RUN apt-get install -y --no-install-recommends libgl1 libglib2.0-0
    RUN pip install mmdet==3.3.0 mmcv-lite==2.0.1 mmengine==0.10.4 opencv-python==4.9.0.80 numpy==1.26.4 torch==2.1.2 torchvision==0.16.2 setuptools==69.5.1
  program: |
    from mmdet.apis import init_detector
  cause: mmcv

nvimgcodec-arm64:
  base: debian-arm64
  host: arm-h100-580
  dockerfile: |
    RUN pip install nvidia-nvimgcodec-cu12==0.5.0.13 nvidia-nvjpeg-cu12==12.4.0.76
  program: |
    from nvidia import nvimgcodec
    print(nvimgcodec.__version__, nvimgcodec.__cuda_version__)
