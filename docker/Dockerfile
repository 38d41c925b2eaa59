# The tool's own image. From the repository's root:
#   docker build -f docker/Dockerfile -t cudafit .
FROM debian:12-slim AS build
# hadolint ignore=DL3008
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates gcc libc6-dev make pkg-config \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN make -j"$(nproc)" dist DIST_CPUS="$(dpkg --print-architecture)" \
 && mkdir /opt/cudafit \
 && tar -C /opt/cudafit --strip-components=1 -xzf build/cudafit-*.tar.gz

# /opt/cudafit needs nothing around it. BusyBox is here for CI systems, which run their steps in a shell.
FROM busybox:1.37
COPY --from=build /opt/cudafit /opt/cudafit
ENV PATH=/opt/cudafit/bin:$PATH \
    XDG_CACHE_HOME=/tmp
USER 65534:65534
WORKDIR /work
ENTRYPOINT ["cudafit"]
CMD ["--help"]
