# The stages that the cases start from or copy from, in the order of their building. A stage's context is src/,
# with real kernels for sm_90 and the stub of the driver. Any image of ../images.yaml is a stage too.

# src/build says what is in /out and /wheels.
build: |
  FROM debian-gcc
  RUN apt-get update && apt-get install -y --no-install-recommends python3-venv python3-pip libyaml-dev zlib1g-dev
  RUN python3 -m venv /opt/tools && /opt/tools/bin/pip install uv wheel numpy==1.26.4
  COPY . /src
  RUN cd /src && ./build
  ENV PATH=$PATH:/opt/tools/bin PIP_FIND_LINKS=/wheels UV_FIND_LINKS=/wheels UV_LINK_MODE=copy PIP_BREAK_SYSTEM_PACKAGES=1

# gpukit, installed in each of the usual ways.
installs: |
  FROM build
  RUN python3 -m venv /opt/venv && /opt/venv/bin/pip install --no-index gpukit
  RUN python3 -m venv --copies --without-pip /opt/copied-venv && pip --python /opt/copied-venv install --no-index gpukit
  RUN uv venv /app/.venv && uv pip install --python /app/.venv --no-index gpukit
  RUN pip install --no-index --root /system gpukit && pip install --no-index --target /target gpukit
  RUN pip install --no-index --user gpukit

# Debian's Python, with gpukit in /usr/local.
python: |
  FROM debian
  COPY --from=installs /system/usr/local /usr/local
  WORKDIR /app

# The same with pip, and with our wheels as its index.
pip: |
  FROM python
  RUN apt-get update && apt-get install -y --no-install-recommends python3-pip && rm -r /var/lib/apt/lists/*
  COPY --from=build /wheels /wheels
  ENV PIP_FIND_LINKS=/wheels PIP_BREAK_SYSTEM_PACKAGES=1 PIP_NO_CACHE_DIR=1

# gpukit in the conda environment `app`, and not in `base`.
conda: |
  FROM miniforge
  COPY --from=build /wheels /wheels
  RUN /opt/conda/envs/app/bin/pip install --no-index --find-links /wheels gpukit
  ENV PATH=/opt/conda/bin:$PATH
  WORKDIR /app
