// Plans by handle. Handles are never reused, so that a stale one is always caught.
#include <pthread.h>
#include <search.h>
#include <stdlib.h>

#include "fft/plan.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *tree;

static int compare(const void *left, const void *right) {
    cufftHandle a = ((const Plan *)left)->handle, b = ((const Plan *)right)->handle;
    return (a > b) - (a < b);
}

static Plan *look_up(cufftHandle handle) {
    Plan **node = tfind(&(Plan){handle}, &tree, compare);
    return node ? *node : NULL;
}

bool plan_find(cufftHandle handle, Plan *plan) {
    pthread_mutex_lock(&lock);
    const Plan *stored = look_up(handle);
    if (stored) *plan = *stored;
    pthread_mutex_unlock(&lock);
    return stored;
}

bool plan_store(const Plan *plan) {
    pthread_mutex_lock(&lock);
    Plan *stored = look_up(plan->handle);
    if (!stored) stored = malloc(sizeof *stored);
    if (stored) *stored = *plan;
    bool kept = stored && tsearch(stored, &tree, compare);
    if (!kept) free(stored);
    pthread_mutex_unlock(&lock);
    return kept;
}

bool plan_remove(cufftHandle handle) {
    pthread_mutex_lock(&lock);
    Plan *stored = look_up(handle);
    bool found = stored && tdelete(stored, &tree, compare);
    pthread_mutex_unlock(&lock);
    free(stored);
    return found;
}
