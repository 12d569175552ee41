// The user's cache: ANYWARP_CACHE, or "anywarp" under XDG_CACHE_HOME or ~/.cache.
#ifndef ANYWARP_BASE_CACHE_FOLDER_H
#define ANYWARP_BASE_CACHE_FOLDER_H

#include <limits.h>
#include <stdbool.h>

// Opens the cache's folder `name`, and stores its path. Negative if there is no folder to trust.
int cache_folder_open(const char *name, bool create, char path[PATH_MAX]);

#endif
