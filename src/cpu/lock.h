// A mutex held to the end of a scope, so that TRY and REQUIRE may leave it.
#ifndef ANYWARP_CPU_LOCK_H
#define ANYWARP_CPU_LOCK_H

#include <pthread.h>

static inline void unlock_at_scope_end(pthread_mutex_t **mutex) { pthread_mutex_unlock(*mutex); }

#define HOLD(mutex)                                                                                \
    __attribute__((cleanup(unlock_at_scope_end), unused)) pthread_mutex_t *held_ =                 \
        (pthread_mutex_lock(mutex), (mutex))

#endif
