/* Limits on manifests, archives and servers, each with its reason. */
#pragma once

#include "base/limits.h"

/* A manifest, index or config. Registries are only asked to accept 4 MiB, and Podman reads no more. */
#define LIMIT_DOCUMENT_SIZE MIB(4)
/* All such documents of one source. Real ones are tens of KiB each. */
#define LIMIT_DOCUMENTS_SIZE MIB(64)
#define LIMIT_DOCUMENTS 2048
/* Indexes inside indexes. buildx nests two. */
#define LIMIT_INDEX_DEPTH 8
/* Images that the indexes of one source offer. */
#define LIMIT_CANDIDATES 4096
/* Docker runs 127 layers, and containerd about 500. */
#define LIMIT_LAYERS 4096
/* Files in an archive of images. `docker save` writes at most four for each layer. */
#define LIMIT_MEMBERS 32768
/* A saved inventory. That of a 70,000-file image is a few MiB. */
#define LIMIT_SAVED_INVENTORY_SIZE MIB(512)

/* A reply that holds a token or an error; also a credential helper's output. */
#define LIMIT_REPLY_SIZE MIB(1)
/* All the headers of one reply. */
#define LIMIT_HEADERS_SIZE KIB(256)
/* As in Go's HTTP client, which registries are built for. */
#define LIMIT_REDIRECTS 10
/* Tries of one request that is throttled or meets a server error. */
#define LIMIT_ATTEMPTS 5
/* Tries in a row that a broken connection may take without bringing a new byte, and resumes of one blob in all. */
#define LIMIT_FRUITLESS_ATTEMPTS 3
#define LIMIT_RESUMES 1000
/* A longer Retry-After is reported, not waited for. */
#define LIMIT_RETRY_AFTER_SECONDS 60
/* Silence from a server, unless CUDAFIT_TIMEOUT says otherwise. */
#define LIMIT_STALL_SECONDS 60
/* Docker writes a whole export to disk before it sends the first byte, so it gets this many times as long. */
#define LIMIT_EXPORT_STALL_FACTOR 30
/* The largest public repositories have tens of thousands of tags, in pages of 50 or more. */
#define LIMIT_TAGS 500000
#define LIMIT_TAG_PAGES 5000
#define LIMIT_TAG_PAGE_SIZE MIB(16)
/* A credential file, a bundle of authorities, or an environment script inside a SquashFS. */
#define LIMIT_SETTINGS_SIZE MIB(4)
/* Objects in a SIF. Apptainer makes room for 48. */
#define LIMIT_SIF_DESCRIPTORS 4096
