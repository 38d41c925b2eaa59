# syntax=docker/dockerfile:1
# A CUDA program in two stages, whose build fails if the result would not run on the hosts of cudafit.yaml.
# Build the tool's image first, then:
#   docker build docker/example
#   docker build docker/example --build-arg TARGETS=-arch=sm_75    # stops: the A100 and H100 need PTX JIT
#   docker build docker/example --build-arg FLAVOUR=base           # stops: no libcublas.so.12
ARG CUDAFIT_IMAGE=cudafit:latest
ARG FLAVOUR=runtime

# hadolint ignore=DL3006
FROM ${CUDAFIT_IMAGE} AS cudafit-tool

FROM nvidia/cuda:12.4.1-devel-ubuntu22.04 AS build
ARG TARGETS="-gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90"
WORKDIR /src
COPY norm.cu .
# hadolint ignore=SC2086
RUN nvcc $TARGETS -o norm norm.cu -lcublas

FROM nvidia/cuda:12.4.1-${FLAVOUR}-ubuntu22.04
COPY --from=build /src/norm /usr/local/bin/norm
ENTRYPOINT ["norm"]
# The tool and the policy are mounted for this step alone, so the image gains nothing.
RUN --mount=from=cudafit-tool,source=/opt/cudafit,target=/opt/cudafit \
    --mount=source=cudafit.yaml,target=/opt/cudafit.yaml \
    /opt/cudafit/bin/cudafit check dir:/ --policy /opt/cudafit.yaml --entrypoint norm --no-cache
