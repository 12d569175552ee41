// Lines that are not contiguous are gathered, several neighbours at a time, into a buffer that
// stays in cache. That is several times faster than what FFTW plans without measuring.
#include "fft/transform.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/arena.h"
#include "driver/extensions.h"

enum {
    CACHE_LINE = 64,
    GROUP_BYTES = 256 << 10, // what the lines of a group may take together
    LARGEST_GROUP = 16,
    SMALLEST_PIECE = 1 << 14, // elements worth waking a worker for
    PIECES_PER_WORKER = 4,
};

// One side of a pass. Distances are in bytes.
typedef struct Side {
    char *data;
    int64_t steps[AXES];
    int64_t element_size, line_length;
} Side;

typedef struct Pass {
    const LinePlan *plan;
    Side in, out;
    bool needs_copy; // the input must not be given to FFTW as it is
    int axis;
    int others[AXES - 1]; // the axes that number the lines, slowest first
    int64_t lengths[AXES];
    int64_t line_count, lines_per_piece, group_size, pitch;
    atomic_bool failed;
} Pass;

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static char *line_start(const Pass *pass, const Side *side, int64_t line) {
    char *start = side->data;
    for (int i = AXES - 2; i > 0; i--) {
        int axis = pass->others[i];
        start += line % pass->lengths[axis] * side->steps[axis];
        line /= pass->lengths[axis];
    }
    return start + line * side->steps[pass->others[0]];
}

// Some lines in memory: the distances between their elements, and between neighbours.
typedef struct Lines {
    char *start;
    int64_t element_step, line_step;
} Lines;

static inline void copy_elements(Lines to, Lines from, int64_t count, int64_t length, size_t size) {
    enum { AHEAD = 8 };
    for (int64_t i = 0; i < length; i++) {
        char *target = to.start + i * to.element_step;
        const char *source = from.start + i * from.element_step;
        // Hardware does not prefetch across pages, which is how far apart these elements can be.
        for (int64_t offset = 0; offset < count * (int64_t)size; offset += CACHE_LINE) {
            __builtin_prefetch(source + AHEAD * from.element_step + offset);
            __builtin_prefetch(target + AHEAD * to.element_step + offset, 1);
        }
        for (int64_t line = 0; line < count; line++)
            memcpy(target + line * to.line_step, source + line * from.line_step, size);
    }
}

static void copy_lines(Lines to, Lines from, int64_t count, const Side *side) {
    int64_t size = side->element_size;
    if (to.element_step == size && from.element_step == size)
        for (int64_t line = 0; line < count; line++)
            memcpy(to.start + line * to.line_step, from.start + line * from.line_step,
                   (size_t)(side->line_length * size));
    else if (size == 4)
        copy_elements(to, from, count, side->line_length, 4);
    else if (size == 8)
        copy_elements(to, from, count, side->line_length, 8);
    else
        copy_elements(to, from, count, side->line_length, 16);
}

static Lines lines_from(const Pass *pass, const Side *side, int64_t line) {
    return (Lines){line_start(pass, side, line), side->steps[pass->axis],
                   side->steps[pass->others[AXES - 2]]};
}

static bool suits_fftw(Lines lines, int64_t count, const Side *side) {
    return lines.element_step == side->element_size &&
           (uintptr_t)lines.start % LINE_ALIGNMENT == 0 &&
           (count == 1 || lines.line_step % LINE_ALIGNMENT == 0);
}

// The buffer has a slot more than the group has lines. Each result goes to the slot before its
// input, which is free by then.
static void run_group(const Pass *pass, int64_t first, int64_t count, char *buffer) {
    Lines in = lines_from(pass, &pass->in, first), out = lines_from(pass, &pass->out, first);
    Lines source = in, target = out;
    if (pass->needs_copy || !suits_fftw(in, count, &pass->in)) {
        source = (Lines){buffer + pass->pitch, pass->in.element_size, pass->pitch};
        copy_lines(source, in, count, &pass->in);
    }
    if (!suits_fftw(out, count, &pass->out))
        target = (Lines){buffer, pass->out.element_size, pass->pitch};
    for (int64_t line = 0; line < count; line++)
        line_plan_run(pass->plan, source.start + line * source.line_step,
                      target.start + line * target.line_step);
    if (target.start != out.start) copy_lines(out, target, count, &pass->out);
}

static void run_piece(void *context, size_t index) {
    Pass *pass = context;
    char *buffer = aligned_alloc(CACHE_LINE, (size_t)((pass->group_size + 1) * pass->pitch));
    if (!buffer) {
        pass->failed = true;
        return;
    }
    int64_t line = (int64_t)index * pass->lines_per_piece;
    int64_t end = least(line + pass->lines_per_piece, pass->line_count);
    int64_t neighbours = pass->lengths[pass->others[AXES - 2]];
    for (int64_t count; line < end; line += count) {
        count = least(least(pass->group_size, end - line), neighbours - line % neighbours);
        run_group(pass, line, count, buffer);
    }
    free(buffer);
}

static int64_t distance(const Pass *pass, int axis) {
    return pass->lengths[axis] == 1 ? INT64_MAX : pass->in.steps[axis];
}

// Lines are numbered so that those nearest in memory are neighbours.
static void order_other_axes(Pass *pass) {
    for (int i = 0; i < AXES - 1; i++) {
        int axis = i < pass->axis ? i : i + 1, place = i;
        for (; place > 0 && distance(pass, pass->others[place - 1]) < distance(pass, axis); place--)
            pass->others[place] = pass->others[place - 1];
        pass->others[place] = axis;
    }
}

static size_t divide_work(Pass *pass) {
    pass->line_count = 1;
    for (int i = 0; i < AXES - 1; i++) pass->line_count *= pass->lengths[pass->others[i]];
    const Side *wider = pass->in.element_size > pass->out.element_size ? &pass->in : &pass->out;
    // An odd number of cache lines apart, the buffer's lines fall in different sets.
    pass->pitch =
        (int64_t)align_up((uint64_t)(wider->line_length * wider->element_size), CACHE_LINE) |
        CACHE_LINE;
    pass->group_size = LARGEST_GROUP;
    bool strided = pass->in.steps[pass->axis] != pass->in.element_size ||
                   pass->out.steps[pass->axis] != pass->out.element_size;
    int64_t smallest_group = strided ? CACHE_LINE / wider->element_size : 1;
    int64_t room = strided ? GROUP_BYTES + LARGEST_GROUP * CACHE_LINE : GROUP_BYTES / 16;
    while (pass->group_size > smallest_group && pass->group_size * pass->pitch > room)
        pass->group_size /= 2;
    pass->group_size = least(pass->group_size, pass->line_count);

    int64_t pieces = least(pass->line_count * wider->line_length / SMALLEST_PIECE + 1,
                           PIECES_PER_WORKER * (int64_t)anywarp_worker_count());
    pass->lines_per_piece = (int64_t)align_up((uint64_t)((pass->line_count + pieces - 1) / pieces),
                                              (uint64_t)pass->group_size);
    return (size_t)((pass->line_count + pass->lines_per_piece - 1) / pass->lines_per_piece);
}

static bool is_real(LineKind kind) { return kind == LINE_FROM_REAL || kind == LINE_TO_REAL; }

static LineShape shape_along(const Transform *transform, int axis) {
    LineKind kind = transform->kind;
    if (axis != LAST_AXIS && is_real(kind))
        kind = kind == LINE_FROM_REAL ? LINE_FORWARD : LINE_INVERSE;
    return (LineShape){transform->lengths[axis], kind, transform->is_double};
}

// The length of the complex array along an axis.
static int64_t complex_length(const Transform *transform, int axis) {
    int64_t length = transform->lengths[axis];
    return axis == LAST_AXIS && is_real(transform->kind) ? length / 2 + 1 : length;
}

static Side side_of(const Transform *transform, const Array *array, int axis, bool real) {
    Side side = {array->data};
    side.element_size = (int64_t)(transform->is_double ? 8 : 4) * (real ? 1 : 2);
    side.line_length = real ? transform->lengths[axis] : complex_length(transform, axis);
    for (int i = 0; i < AXES; i++) side.steps[i] = array->steps[i] * side.element_size;
    return side;
}

// The bytes from the first element to the end of the last.
static size_t span_of(const Pass *pass, const Side *side) {
    int64_t span = side->element_size;
    for (int axis = 0; axis < AXES; axis++)
        span += ((axis == pass->axis ? side->line_length : pass->lengths[axis]) - 1) *
                side->steps[axis];
    return (size_t)span;
}

// In place, whether the result of one line can land on the input of another.
static bool lines_collide(const Pass *pass) {
    bool same_elements = pass->in.element_size == pass->out.element_size &&
                         pass->in.steps[pass->axis] == pass->out.steps[pass->axis];
    int64_t reach = pass->out.line_length * pass->out.steps[pass->axis];
    for (int i = 0; i < AXES - 1; i++) {
        int axis = pass->others[i];
        if (pass->lengths[axis] == 1) continue;
        if (pass->in.steps[axis] != pass->out.steps[axis]) return true;
        if (!same_elements && pass->out.steps[axis] < reach) return true;
    }
    return false;
}

static bool run_pass(const Transform *transform, int axis, const Array *in, const Array *out) {
    LineShape shape = shape_along(transform, axis);
    Pass pass = {.in = side_of(transform, in, axis, shape.kind == LINE_FROM_REAL),
                 .out = side_of(transform, out, axis, shape.kind == LINE_TO_REAL),
                 .needs_copy = in->data == out->data || shape.kind == LINE_TO_REAL,
                 .axis = axis};
    for (int i = 0; i < AXES; i++) pass.lengths[i] = complex_length(transform, i);
    order_other_axes(&pass);
    size_t pieces = divide_work(&pass);

    char *snapshot = NULL;
    if (in->data == out->data && lines_collide(&pass)) {
        size_t span = span_of(&pass, &pass.in);
        if (!(snapshot = malloc(span))) return false;
        pass.in.data = memcpy(snapshot, in->data, span);
    }
    LinePlan *plan = line_plan_acquire(shape);
    pass.plan = plan;
    if (plan && pieces == 1)
        run_piece(&pass, 0);
    else if (plan)
        anywarp_parallel_for(pieces, run_piece, &pass);
    if (plan) line_plan_release(plan);
    free(snapshot);
    return plan && !pass.failed;
}

bool transform_run(const Transform *transform) {
    // The complex passes work in place on the complex array, so one to real data uses up its input.
    bool to_real = transform->kind == LINE_TO_REAL, complete = true;
    const Array *spectrum = to_real ? &transform->in : &transform->out;
    if (!to_real) complete = run_pass(transform, LAST_AXIS, &transform->in, &transform->out);
    for (int axis = LAST_AXIS - 1; axis > 0 && complete; axis--)
        if (transform->lengths[axis] > 1) complete = run_pass(transform, axis, spectrum, spectrum);
    if (to_real && complete) complete = run_pass(transform, LAST_AXIS, spectrum, &transform->out);
    if (!complete) tell_user("cuFFT ran out of memory; a transform is incomplete");
    return complete;
}

bool transform_prepare(const Transform *transform) {
    for (int axis = LAST_AXIS; axis > 0; axis--) {
        if (axis != LAST_AXIS && transform->lengths[axis] == 1) continue;
        LinePlan *plan = line_plan_acquire(shape_along(transform, axis));
        if (!plan) return false;
        line_plan_release(plan);
    }
    return true;
}
