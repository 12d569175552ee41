#include "base/cache_folder.h"

#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"

static bool find_folder(const char *name, char path[PATH_MAX]) {
    static const char *const places[][2] = {
        {"ANYWARP_CACHE", ""}, {"XDG_CACHE_HOME", "/anywarp"}, {"HOME", "/.cache/anywarp"}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const char *root = secure_getenv(places[i][0]);
        if (root && *root)
            return snprintf(path, PATH_MAX, "%s%s/%s", root, places[i][1], name) < PATH_MAX;
    }
    return false;
}

static void make_folders(char *path) {
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    mkdir(path, S_IRWXU);
}

// What is in the cache gets executed, so nobody else may be able to write there.
static bool is_private(const struct stat *status) {
    return (status->st_uid == geteuid() || status->st_uid == 0) &&
           !(status->st_mode & (S_IWGRP | S_IWOTH));
}

int cache_folder_open(const char *name, bool create, char path[PATH_MAX]) {
    static atomic_flag warned = ATOMIC_FLAG_INIT;
    if (!find_folder(name, path)) return -1;
    if (create) make_folders(path);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    struct stat status;
    if (folder < 0 || (fstat(folder, &status) == 0 && is_private(&status))) return folder;
    if (!atomic_flag_test_and_set(&warned))
        tell_user("not using the cache in %s, since another user can write there. Mend its owner "
                  "and mode, or set ANYWARP_CACHE to a folder of your own",
                  path);
    close(folder);
    return -1;
}
