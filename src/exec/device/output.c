#include "exec/device/output.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

// A GPU drops the oldest output when its buffer is full. We print it early.
static char held[8 << 20];
static _Atomic size_t held_bytes;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void write_held(void) {
    fwrite(held, 1, held_bytes, stdout);
    fflush(stdout);
    held_bytes = 0;
}

void output_append(const char *text, size_t size) {
    pthread_mutex_lock(&lock);
    if (size > sizeof held - held_bytes) write_held();
    if (size > sizeof held) {
        fwrite(text, 1, size, stdout);
    } else {
        memcpy(held + held_bytes, text, size);
        held_bytes += size;
    }
    pthread_mutex_unlock(&lock);
}

void output_flush(void) {
    if (!held_bytes) return;
    pthread_mutex_lock(&lock);
    write_held();
    pthread_mutex_unlock(&lock);
}

void output_reset(void) {
    pthread_mutex_init(&lock, NULL);
    held_bytes = 0;
}
