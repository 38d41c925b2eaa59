# Names that some releases lack, where the package's own source cannot show it because compiled code makes its names.
#
# Source: hasattr(numpy, NAME) for each public name, in real installs of NumPy 1.23.5 and of each minor release up to 2.4.
# Likewise for ten modules of SciPy, from 1.10.1 to 1.17, and dir(torch) from 1.13.1 to 2.9.
# The protobuf row was seen with TensorFlow 2.7.
#
# package      the module's wheel, if that is not the first part of its name
# from, until  the first release that lacks the names, and the first after it that has them
# used_in      a glob: the row holds only in files of such a name
# unless_set   it does not hold if this variable is set
# problem, error, pin   for a name that still exists but no longer works: why, the error, and the release that takes it
absent_names:
  - {module: numpy, from: 1.24,
     names: [MachAr, complex, float, int, object, os, str, sys, typeDict, unicode, warnings]}
  - {module: numpy, from: 1.24, until: 2.0,
     names: [bool, long]}
  - {module: numpy, from: 2.0,
     names: [ALLOW_THREADS, AxisError, BUFSIZE, CLIP, ComplexWarning, DataSource, ERR_CALL, ERR_DEFAULT, ERR_IGNORE,
             ERR_LOG, ERR_PRINT, ERR_RAISE, ERR_WARN, FLOATING_POINT_SUPPORT, FPE_DIVIDEBYZERO, FPE_INVALID,
             FPE_OVERFLOW, FPE_UNDERFLOW, Inf, Infinity, MAXDIMS, MAY_SHARE_BOUNDS, MAY_SHARE_EXACT,
             ModuleDeprecationWarning, NAN, NINF, NZERO, NaN, PINF, PZERO, RAISE, RankWarning, SHIFT_DIVIDEBYZERO,
             SHIFT_INVALID, SHIFT_OVERFLOW, SHIFT_UNDERFLOW, TooHardError, UFUNC_BUFSIZE_DEFAULT, UFUNC_PYVALS_NAME,
             VisibleDeprecationWarning, WRAP, add_docstring, add_newdoc, add_newdoc_ufunc, alltrue, asfarray, bool8,
             byte_bounds, bytes0, cast, cfloat, clongfloat, compare_chararrays, complex_, cumproduct, deprecate,
             deprecate_with_doc, disp, fastCopyAndTranspose, find_common_type, float_, format_parser, get_array_wrap,
             geterrobj, infty, int0, issctype, issubclass_, issubsctype, kernel_version, longcomplex, longfloat,
             lookfor, mat, math, maximum_sctype, msort, nbytes, numarray, obj2sctype, object0, oldnumeric, product,
             recfromcsv, recfromtxt, round_, safe_eval, sctype2char, sctypes, set_numeric_ops, set_string_function,
             seterrobj, singlecomplex, sometrue, source, str0, string_, tracemalloc_domain, uint0, unicode_, void0,
             who]}
  - {module: numpy, from: 2.4,
     names: [in1d, trapz]}
  - {module: scipy.linalg, from: 1.17, names: [kron]}
  - {module: scipy.linalg, from: 1.13, names: [tri, tril, triu]}
  - {module: scipy.signal, from: 1.13, names: [barthann, bartlett, blackman, blackmanharris, bohman, boxcar, bspline,
     chebwin, cosine, cubic, exponential, flattop, gaussian, general_gaussian, hamming, hann, impulse2, kaiser, lsim2,
     nuttall, parzen, quadratic, step2, triang, tukey]}
  - {module: scipy.signal, from: 1.15, names: [cascade, cmplx_sort, cwt, daub, morlet, morlet2, qmf, ricker]}
  - {module: scipy.integrate, from: 1.15, names: [AccuracyWarning, quadrature, romberg]}
  - {module: scipy.integrate, from: 1.14, names: [cumtrapz, simps, trapz]}
  - {module: scipy.special, from: 1.15, names: [btdtr, btdtri]}
  - {module: scipy.special, from: 1.17, names: [sph_harm, clpmn, lpmn, lpn]}
  - {module: scipy.stats, from: 1.12, names: [binom_test]}
  - {module: scipy.stats, from: 1.17, names: [find_repeats]}
  - {module: scipy.stats, from: 1.11, names: [gilbrat]}
  - {module: scipy.stats, from: 1.15, names: [rvs_ratio_uniforms]}
  - {module: scipy.stats, from: 1.16, names: [trapz]}
  - {module: torch, from: 1.13, until: 2.0, names: [AwaitType, DisableTorchFunctionSubclass, SymBool, SymFloat, SymInt,
     compile, func, mkldnn_rnn_layer, set_default_device, signal, sym_float, sym_int, sym_max, sym_min, sym_not, vmap]}
  - {module: torch, from: 1.13, until: 2.1, names: [SymBoolType, bits16, bits1x8, bits2x4, bits4x2, bits8, compiler,
     empty_permuted, export, float8_e4m3fn, float8_e5m2, get_autocast_ipu_dtype, get_autocast_xla_dtype,
     is_autocast_ipu_enabled, is_autocast_xla_enabled, mps, nonzero_static, quantized_max_pool3d,
     set_autocast_ipu_dtype, set_autocast_ipu_enabled, set_autocast_xla_dtype, set_autocast_xla_enabled,
     sym_constrain_range, sym_constrain_range_for_size]}
  - {module: torch, from: 1.13, until: 2.2, names: [cond, float8_e4m3fnuz, float8_e5m2fnuz, jagged, sym_ite, sym_sqrt,
     unravel_index]}
  - {module: torch, from: 1.13, until: 2.3, names: [GradScaler, get_default_device, slice_inverse, uint1, uint16, uint2,
     uint3, uint32, uint4, uint5, uint6, uint64, uint7, xpu]}
  - {module: torch, from: 1.13, until: 2.4, names: [Event, OutOfMemoryError, get_autocast_dtype, get_device_module,
     mtia, newaxis, rms_norm, set_autocast_dtype]}
  - {module: torch, from: 1.13, until: 2.5, names: [while_loop]}
  - {module: torch, from: 1.13, until: 2.6, names: [accelerator, int1, int2, int3, int4, int5, int6, int7, monitor,
     sym_fresh_size, sym_sum]}
  - {module: torch, from: 1.13, until: 2.7, names: [float8_e8m0fnu]}
  - {module: torch, from: 1.13, until: 2.8, names: [AcceleratorError, float4_e2m1fn_x2]}
  - {module: torch, from: 1.13, until: 2.9, names: [hash_tensor, numa]}
  - {module: google.protobuf.descriptor, package: protobuf, from: 4.21, names: [FieldDescriptor, EnumValueDescriptor],
     used_in: "*_pb2.py", unless_set: PROTOCOL_BUFFERS_PYTHON_IMPLEMENTATION, error: "TypeError: Descriptors cannot be created directly.",
     problem: "An old protoc generated this file, and protobuf 4.21 and later refuse such code.", pin: "'protobuf<3.21'"}

# Modules that gain names at run time, and modules that people take for granted, with the wheel that has each.
#
# Sources: "What's New" of Python 3.12 and 3.13, PEP 594, the file lists of these wheels, and dir() in PyTorch 2.6
# and Lightning 2.6.
#
# standard_until  the first Python whose standard library lacks it
# replaced_by     a module that puts its own copy in this one's place
# filled          other code adds names to it and its submodules
python_modules:
  - {names: [torch.sparse, torch.cuda.sparse], filled: true}
  - {names: [lightning.pytorch.plugins, lightning.fabric.plugins, pytorch_lightning.plugins, lightning_fabric.plugins],
     filled: true}
  - {names: pkg_resources, wheel: "'setuptools<81'"}
  - {names: setuptools, wheel: setuptools}
  - {names: distutils, wheel: setuptools, standard_until: 3.12, replaced_by: _distutils_hack}
  - {names: [asynchat, asyncore, imp, smtpd], standard_until: 3.12}
  - {names: audioop, wheel: audioop-lts, standard_until: 3.13}
  - {names: [cgi, cgitb], wheel: legacy-cgi, standard_until: 3.13}
  - {names: [aifc, chunk, crypt, imghdr, lib2to3, mailcap, nis, nntplib, ossaudiodev, pipes, sndhdr, spwd, sunau, telnetlib,
             uu, xdrlib], standard_until: 3.13}

# Packages whose import compares the installed releases of others with their own requirements.
#
# Sources: dependency_versions_check.py of Transformers, lib/__init__.py and plugin_support.py of JAX, version.py of pydantic.
version_checks:
  - {package: transformers, checks: [tokenizers, huggingface-hub, safetensors, accelerate, numpy, tqdm, regex, packaging, pyyaml]}
  - {package: jax, checks: [jaxlib, jax-cuda12-plugin, jax-cuda13-plugin]}
  - {package: pydantic, checks: pydantic-core}
