// From the arguments of a planning call to the steps of its arrays.
#include <math.h>

#include "fft/plan.h"

// More elements than any machine holds, and few enough that no offset overflows.
#define MOST_ELEMENTS 0x1p44

static LineKind kind_of(cufftType type, int direction) {
    if (type == CUFFT_R2C || type == CUFFT_D2Z) return LINE_FROM_REAL;
    if (type == CUFFT_C2R || type == CUFFT_Z2D) return LINE_TO_REAL;
    return direction == CUFFT_FORWARD ? LINE_FORWARD : LINE_INVERSE;
}

// The elements in a row of the array, when it is the real one or the complex one.
static int64_t row_length(const Request *request, bool real) {
    int64_t length = request->lengths[request->rank - 1];
    return real || type_is_complex(request->type) ? length : length / 2 + 1;
}

// An embedding may be narrower than the transform: rows then overlap, as they do on a GPU.
static cufftResult check_embedding(const char *function, const Request *request,
                                   const Embedding *embedding) {
    bool positive = embedding->stride > 0 && embedding->distance > 0;
    double span = (double)embedding->stride * (double)request->lengths[0];
    for (int i = 1; i < request->rank; i++) {
        positive &= embedding->lengths[i] > 0;
        span *= fmax((double)embedding->lengths[i], (double)request->lengths[i]);
    }
    if (!positive)
        return REFUSE(CUFFT_INVALID_VALUE, function,
                      "a stride, a distance or an embedded length is not positive");
    if (span + (double)embedding->distance * (double)(request->batch - 1) > MOST_ELEMENTS)
        return REFUSE(CUFFT_INVALID_SIZE, function, "the layout spans more memory than there is");
    return CUFFT_SUCCESS;
}

static bool has_layouts(const Request *request) {
    return request->in.is_given && request->out.is_given;
}

cufftResult request_check(const char *function, const Request *request) {
    if (request->rank < 1 || request->rank > 3)
        return REFUSE(CUFFT_INVALID_VALUE, function, "the rank is %d, not 1, 2 or 3",
                      request->rank);
    LineKind kind = kind_of(request->type, CUFFT_FORWARD);
    if (kind == LINE_FORWARD && !type_is_complex(request->type))
        return REFUSE(CUFFT_INVALID_TYPE, function, "%d is not a type of transform",
                      (int)request->type);
    double elements = (double)request->batch;
    for (int i = 0; i < request->rank; i++) {
        if (request->lengths[i] < 1 || request->batch < 1)
            return REFUSE(CUFFT_INVALID_SIZE, function, "a size or the batch is not positive");
        elements *= (double)request->lengths[i];
    }
    if (elements > MOST_ELEMENTS)
        return REFUSE(CUFFT_INVALID_SIZE, function,
                      "the transform needs more memory than there is");
    if (!has_layouts(request)) return CUFFT_SUCCESS;
    cufftResult result = check_embedding(function, request, &request->in);
    return result ? result : check_embedding(function, request, &request->out);
}

static Array array_of(const Request *request, void *data, const Embedding *given, int64_t row) {
    bool advanced = has_layouts(request);
    Array array = {data};
    int64_t step = advanced ? given->stride : 1;
    for (int i = request->rank - 1, axis = LAST_AXIS; i >= 0; i--, axis--) {
        array.steps[axis] = step;
        if (advanced)
            step *= i > 0 ? given->lengths[i] : 1;
        else
            step *= axis == LAST_AXIS ? row : request->lengths[i];
    }
    array.steps[0] = advanced ? given->distance : step;
    return array;
}

Transform request_transform(const Request *request, void *in, void *out, int direction,
                            bool is_unpadded) {
    LineKind kind = kind_of(request->type, direction);
    int64_t complex_row = row_length(request, false);
    // In place, a real row is padded to take the room of a complex one.
    bool padded = in == out && !is_unpadded;
    int64_t real_row = padded ? 2 * complex_row : row_length(request, true);
    Transform transform = {
        kind,
        type_is_double(request->type),
        {request->batch, 1, 1, 1},
        array_of(request, in, &request->in, kind == LINE_FROM_REAL ? real_row : complex_row),
        array_of(request, out, &request->out, kind == LINE_TO_REAL ? real_row : complex_row),
    };
    for (int i = 0; i < request->rank; i++)
        transform.lengths[AXES - request->rank + i] = request->lengths[i];
    return transform;
}
