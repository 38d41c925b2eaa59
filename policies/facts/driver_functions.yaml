# The CUDA version whose driver first exports each function of libcuda.so.1, from CUDA 11.0 on. The _ptsz and _ptds
# forms of a function came with it.
#
# Sources: the versions in the names of cudaTypedefs.h (CUDA 13.0), and the symbols of the stub libcuda.so in conda-forge's
# cuda-driver-dev 12.0 to 13.2.
driver_functions:
  - cuda: "11.0"
    names: [cuCtxResetPersistingL2Cache, cuFuncGetModule, cuGraphKernelNodeCopyAttributes,
            cuGraphKernelNodeGetAttribute, cuGraphKernelNodeSetAttribute, cuMemRetainAllocationHandle,
            cuStreamCopyAttributes, cuStreamGetAttribute, cuStreamSetAttribute]
  - cuda: "11.1"
    names: [cuArrayGetSparseProperties, cuDeviceGetTexture1DLinearMaxWidth, cuEventRecordWithFlags,
            cuGraphAddEventRecordNode, cuGraphAddEventWaitNode, cuGraphEventRecordNodeGetEvent,
            cuGraphEventRecordNodeSetEvent, cuGraphEventWaitNodeGetEvent, cuGraphEventWaitNodeSetEvent,
            cuGraphExecChildGraphNodeSetParams, cuGraphExecEventRecordNodeSetEvent, cuGraphExecEventWaitNodeSetEvent,
            cuGraphUpload, cuMemMapArrayAsync, cuMipmappedArrayGetSparseProperties]
  - cuda: "11.2"
    names: [cuArrayGetPlane, cuDeviceGetDefaultMemPool, cuDeviceGetMemPool, cuDeviceSetMemPool,
            cuGraphAddExternalSemaphoresSignalNode, cuGraphAddExternalSemaphoresWaitNode,
            cuGraphExecExternalSemaphoresSignalNodeSetParams, cuGraphExecExternalSemaphoresWaitNodeSetParams,
            cuGraphExternalSemaphoresSignalNodeGetParams, cuGraphExternalSemaphoresSignalNodeSetParams,
            cuGraphExternalSemaphoresWaitNodeGetParams, cuGraphExternalSemaphoresWaitNodeSetParams, cuMemAllocAsync,
            cuMemAllocFromPoolAsync, cuMemFreeAsync, cuMemPoolCreate, cuMemPoolDestroy, cuMemPoolExportPointer,
            cuMemPoolExportToShareableHandle, cuMemPoolGetAccess, cuMemPoolGetAttribute,
            cuMemPoolImportFromShareableHandle, cuMemPoolImportPointer, cuMemPoolSetAccess, cuMemPoolSetAttribute,
            cuMemPoolTrimTo]
  - cuda: "11.3"
    names: [cuFlushGPUDirectRDMAWrites, cuGetProcAddress, cuGraphDebugDotPrint, cuGraphReleaseUserObject,
            cuGraphRetainUserObject, cuStreamUpdateCaptureDependencies, cuUserObjectCreate, cuUserObjectRelease,
            cuUserObjectRetain]
  - cuda: "11.4"
    names: [cuCtxGetExecAffinity, cuDeviceGetExecAffinitySupport, cuDeviceGetGraphMemAttribute, cuDeviceGraphMemTrim,
            cuDeviceSetGraphMemAttribute, cuGraphAddMemAllocNode, cuGraphAddMemFreeNode, cuGraphInstantiateWithFlags,
            cuGraphMemAllocNodeGetParams, cuGraphMemFreeNodeGetParams]
  - cuda: "11.6"
    names: [cuArrayGetMemoryRequirements, cuGraphNodeGetEnabled, cuGraphNodeSetEnabled, cuLaunchKernelEx,
            cuMipmappedArrayGetMemoryRequirements]
  - cuda: "11.7"
    names: [cuGraphAddBatchMemOpNode, cuGraphBatchMemOpNodeGetParams, cuGraphBatchMemOpNodeSetParams,
            cuGraphExecBatchMemOpNodeSetParams, cuMemGetHandleForAddressRange, cuModuleGetLoadingMode,
            cuOccupancyMaxActiveClusters, cuOccupancyMaxPotentialClusterSize]
  - cuda: "12.0"
    names: [cuCtxGetId, cuGraphExecGetFlags, cuGraphInstantiateWithParams, cuKernelGetAttribute, cuKernelGetFunction,
            cuKernelSetAttribute, cuKernelSetCacheConfig, cuLibraryGetGlobal, cuLibraryGetKernel, cuLibraryGetManaged,
            cuLibraryGetModule, cuLibraryGetUnifiedFunction, cuLibraryLoadData, cuLibraryLoadFromFile, cuLibraryUnload,
            cuStreamGetId, cuTensorMapEncodeIm2col, cuTensorMapEncodeTiled, cuTensorMapReplaceAddress]
  - cuda: "12.1"
    names: [cuCoredumpGetAttribute, cuCoredumpGetAttributeGlobal, cuCoredumpSetAttribute, cuCoredumpSetAttributeGlobal,
            cuCtxSetFlags, cuMulticastAddDevice, cuMulticastBindAddr, cuMulticastBindMem, cuMulticastCreate,
            cuMulticastGetGranularity, cuMulticastUnbind]
  - cuda: "12.2"
    names: [cuGraphAddNode, cuGraphExecNodeSetParams, cuGraphNodeSetParams, cuMemAdvise_v2, cuMemPrefetchAsync_v2]
  - cuda: "12.3"
    names: [cuFuncGetName, cuGraphAddDependencies_v2, cuGraphAddNode_v2, cuGraphConditionalHandleCreate,
            cuGraphGetEdges_v2, cuGraphNodeGetDependencies_v2, cuGraphNodeGetDependentNodes_v2,
            cuGraphRemoveDependencies_v2, cuKernelGetName, cuStreamBeginCaptureToGraph, cuStreamGetCaptureInfo_v3,
            cuStreamUpdateCaptureDependencies_v2]
  - cuda: "12.4"
    names: [cuCtxFromGreenCtx, cuCtxGetDevResource, cuDevResourceGenerateDesc, cuDevSmResourceSplitByCount,
            cuDeviceGetDevResource, cuDeviceRegisterAsyncNotification, cuDeviceUnregisterAsyncNotification,
            cuFuncGetParamInfo, cuFuncIsLoaded, cuFuncLoad, cuGreenCtxCreate, cuGreenCtxDestroy,
            cuGreenCtxGetDevResource, cuGreenCtxRecordEvent, cuGreenCtxWaitEvent, cuKernelGetParamInfo,
            cuLibraryEnumerateKernels, cuLibraryGetKernelCount, cuModuleEnumerateFunctions, cuModuleGetFunctionCount,
            cuStreamGetGreenCtx]
  - cuda: "12.5"
    names: [cuCtxCreate_v4, cuCtxRecordEvent, cuCtxWaitEvent, cuGreenCtxStreamCreate, cuKernelGetLibrary,
            cuStreamGetCtx_v2]
  - cuda: "12.6"
    names: [cuMemBatchDecompressAsync]
  - cuda: "12.8"
    names: [cuCheckpointProcessCheckpoint, cuCheckpointProcessGetRestoreThreadId, cuCheckpointProcessGetState,
            cuCheckpointProcessLock, cuCheckpointProcessRestore, cuCheckpointProcessUnlock, cuEventElapsedTime_v2,
            cuMemcpy3DBatchAsync, cuMemcpyBatchAsync, cuStreamGetDevice, cuTensorMapEncodeIm2colWide]
  - cuda: "12.9"
    names: [cuGreenCtxGetId, cuLogsCurrent, cuLogsDumpToFile, cuLogsDumpToMemory, cuLogsRegisterCallback,
            cuLogsUnregisterCallback]
  - cuda: "13.0"
    names: [cuCtxGetDevice_v2, cuCtxSynchronize_v2, cuDeviceGetHostAtomicCapabilities, cuDeviceGetP2PAtomicCapabilities,
            cuMemDiscardAndPrefetchBatchAsync, cuMemDiscardBatchAsync, cuMemGetDefaultMemPool, cuMemGetMemPool,
            cuMemPrefetchBatchAsync, cuMemSetMemPool, cuMemcpy3DBatchAsync_v2, cuMemcpyBatchAsync_v2]
  - cuda: "13.1"
    names: [cuDevSmResourceSplit, cuDriverGetGpuCodeIsaVersion, cuGraphExecGetId, cuGraphGetId,
            cuGraphNodeGetContainingGraph, cuGraphNodeGetLocalId, cuGraphNodeGetToolsId, cuMulticastBindAddr_v2,
            cuMulticastBindMem_v2, cuStreamGetDevResource, cudbgPreInit, cudbgReportAttachProcedureFinished]
  - cuda: "13.2"
    names: [cuCoredumpDeregisterCompleteCallback, cuCoredumpDeregisterStartCallback, cuCoredumpRegisterCompleteCallback,
            cuCoredumpRegisterStartCallback, cuFuncGetParamCount, cuGraphNodeGetParams, cuKernelGetParamCount,
            cuLaunchHostFunc_v2, cuMemcpy3DWithAttributesAsync, cuMemcpyWithAttributesAsync, cuStreamBeginCaptureToCig,
            cuStreamEndCaptureToCig]
