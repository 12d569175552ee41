#include "cpu/api.h"

#include <pthread.h>
#include <string.h>

CUresult explain_error(const Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Error last;
    pthread_mutex_lock(&lock);
    if (strcmp(last.message, error->message) != 0) tell_user("%s", error->message);
    last = *error;
    pthread_mutex_unlock(&lock);
    return (CUresult)error->code;
}

CUresult explain(CUresult status, const char *format, ...) {
    Error error;
    va_list arguments;
    va_start(arguments, format);
    error_vset(&error, ERROR_NONE, format, arguments);
    va_end(arguments);
    explain_error(&error);
    return status;
}
