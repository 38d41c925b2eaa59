/* Limits on workload files and baselines. */
#pragma once

#include "base/limits.h"

/* `kubectl get pods -o json` prints 10 to 30 KiB a Pod. Only one Pod at a time is held as a tree. */
#define LIMIT_WORKLOADS_SIZE MIB(256)
/* Variables of one container. Real ones have tens, and each is compared with those before it. */
#define LIMIT_WORKLOAD_VARIABLES 2000
/* A command, argument or variable after $(NAME) is expanded. Linux refuses a longer one, and references multiply. */
#define LIMIT_EXPANDED_WORD KIB(128)
/* All text that such references may stand for, in one file. */
#define LIMIT_EXPANDED_TEXT MIB(256)
/* Values of one variable among an image's workloads. Past this it is an ID, and following each would take minutes. */
#define LIMIT_VARIABLE_VALUES 16
/* Workloads' results from one judge, which keeps about 3 MiB for each way of starting a PyTorch image. */
#define LIMIT_STARTS_KEPT 48
/* A JSON report takes about 4 KiB for each workload and host. */
#define LIMIT_BASELINE_SIZE MIB(256)
/* A Dockerfile that SARIF results point into. */
#define LIMIT_DOCKERFILE_SIZE MIB(1)
