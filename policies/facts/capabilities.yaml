# The words of NVIDIA_DRIVER_CAPABILITIES, and the host's files that each brings into a container.
# Source: src/nvc_info.c in NVIDIA/libnvidia-container. `display` also brings the libraries of `graphics`.
capabilities:
  - name: utility
    libraries: [libnvidia-ml, libnvidia-cfg, libnvidia-nscq]
    programs: [nvidia-smi, nvidia-debugdump, nvidia-persistenced, nv-fabricmanager]
  - name: compute
    libraries: [libcuda, libcudadebugger, libnvidia-opencl, libnvidia-gpucomp, libnvidia-ptxjitcompiler,
                libnvidia-fatbinaryloader, libnvidia-allocator, libnvidia-compiler, libnvidia-pkcs11,
                libnvidia-pkcs11-openssl3, libnvidia-nvvm, libnvidia-tileiras]
    programs: [nvidia-cuda-mps-control, nvidia-cuda-mps-server]
  - name: video
    libraries: [libnvcuvid, libnvidia-encode, libnvidia-opticalflow, libvdpau_nvidia]
  - name: graphics
    libraries: [libnvidia-eglcore, libnvidia-glcore, libnvidia-tls, libnvidia-glsi, libnvidia-fbc, libnvidia-ifr,
                libnvidia-rtcore, libnvidia-glvkspirv, libnvidia-cbl, libnvoptix, libGLX_nvidia, libEGL_nvidia,
                libGLESv2_nvidia, libGLESv1_CM_nvidia]
  - name: display
  - name: ngx
    libraries: [libnvidia-ngx]
  - name: compat32
