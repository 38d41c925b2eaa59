/* Kubernetes nodes, by the labels of GPU Feature Discovery or GKE. Nodes with no GPU are left out. */
#pragma once

#include "detect/host_info.h"

/* True for what `kubectl get nodes -o json` or `-o yaml` prints. NULL is allowed. */
bool nodes_recognise(const struct value *document);
/* Fails if no node has a GPU, or one has a GPU that its labels do not name. */
bool nodes_from_document(struct arena *arena, const struct value *document, struct host_infos *host_infos,
			 struct error *error);
/* Labels anywhere in text, as from `kubectl describe` or `--show-labels`. A repeated label starts the next node. */
void nodes_from_text(struct arena *arena, const char *text, struct host_infos *host_infos);
