/* Limits on policies, facts files and pasted output. */
#pragma once

#include "base/limits.h"

/* A policy of ten thousand hosts takes about 1 MiB. */
#define LIMIT_POLICY_SIZE MIB(4)
/* All the built-in tables together are under a tenth of this. */
#define LIMIT_FACTS_FILE_SIZE MIB(1)
/* `kubectl get nodes -o json` prints about 20 KiB a node. */
#define LIMIT_PASTED_SIZE MIB(64)
/* A Kubernetes node, with its managed fields, nests about 15 deep. */
#define LIMIT_YAML_DEPTH 64
/* Values in one document: about 500 a Kubernetes node. */
#define LIMIT_YAML_VALUES 2000000
/* Bytes that aliases may stand for in all. Nested aliases otherwise multiply without end. */
#define LIMIT_YAML_ALIASED MIB(16)
/* NVML's own buffer for a GPU's name is 96 bytes. */
#define LIMIT_GPU_NAME 128
/* Text that is searched line by line. `kubectl describe nodes` prints about 10 KiB a node. */
#define LIMIT_PASTED_TEXT MIB(16)
/* Kubernetes supports 5,000 nodes. */
#define LIMIT_PASTED_MACHINES 50000
/* Different GPU names in one input. Each costs a search of the tables. */
#define LIMIT_PASTED_NAMES 1000
/* The largest machines have 16 GPUs. */
#define LIMIT_MACHINE_GPUS 64
/* A driver that starts 16 cold GPUs takes about a minute. */
#define LIMIT_DRIVER_START_SECONDS 300
