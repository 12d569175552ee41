// Compares the device with the host's evaluation, on random kernels.
//
//   random_kernels FIRST COUNT   checks the kernels of COUNT seeds
//   random_kernels print SEED    prints one as PTX
//   random_kernels shrink SEED   prints a small kernel that fails in the same way
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cuda.h"
#include "kernel.h"

enum { TIMEOUT_SECONDS = 60 };

// The exit status of the process that tries a kernel.
typedef enum Verdict { AGREES, UNSOUND, DIFFERS, NOT_LOADED, NOT_RUN, CRASHES } Verdict;

static const char *const verdict_names[] = {"agrees",       "has no one right answer",
                                            "differs",      "does not load",
                                            "does not run", "crashes or hangs"};

// A kernel that has been launched with many block shapes gets code that suits any.
static bool wants_generic_code;

// With no output, a kernel returns at once.
static bool try_other_shapes(const Kernel *kernel, CUfunction function) {
    enum { SHAPES = 6 };
    uint64_t zero = 0;
    for (unsigned i = 0; i < SHAPES; i++)
        if (cuLaunchKernel(function, 1, 1, 1, 1, 1, kernel->block[2] + 1 + i, 0, NULL,
                           (void *[]){&zero, &zero, &zero, &zero}, NULL))
            return false;
    return true;
}

static Verdict run_on_device(const Kernel *kernel, const char *ptx, uint8_t *output) {
    CUcontext context;
    CUmodule module;
    CUfunction function;
    CUdeviceptr in, out;
    size_t size = output_bytes(kernel);
    const uint32_t *grid = kernel->grid, *block = kernel->block;
    void *arguments[] = {&in, &out, (void *)&kernel->word, (void *)&kernel->long_word};
    if (cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context) ||
        cuModuleLoadData(&module, ptx) || cuModuleGetFunction(&function, module, "random"))
        return NOT_LOADED;
    if (cuMemAlloc(&in, INPUT_BYTES) || cuMemcpyHtoD(in, kernel->input, INPUT_BYTES) ||
        cuMemAlloc(&out, size) || cuMemsetD8(out, 0, size) ||
        cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 8192) ||
        (wants_generic_code && !try_other_shapes(kernel, function)) ||
        cuLaunchKernel(function, grid[0], grid[1], grid[2], block[0], block[1], block[2], 0, NULL,
                       arguments, NULL) ||
        cuMemcpyDtoH(output, out, size))
        return NOT_RUN;
    return AGREES;
}

static Verdict compare(const Kernel *kernel, const uint32_t *expected, const uint32_t *found) {
    unsigned wrong = 0;
    for (size_t i = 0; i < output_bytes(kernel) / 4; i++)
        if (expected[i] != found[i] && ++wrong <= 4)
            fprintf(stderr, "  output+0x%zx is 0x%08x, not 0x%08x\n", i * 4, found[i], expected[i]);
    if (wrong) fprintf(stderr, "  %u words differ\n", wrong);
    return wrong ? DIFFERS : AGREES;
}

static _Noreturn void judge_and_exit(const Kernel *kernel) {
    uint8_t *expected = calloc(2, output_bytes(kernel)), *found = expected + output_bytes(kernel);
    char *ptx;
    size_t size;
    FILE *text = open_memstream(&ptx, &size);
    if (!expected || !text) abort();
    const char *flaw = evaluate_kernel(kernel, expected);
    if (flaw) {
        fprintf(stderr, "  %s\n", flaw);
        _exit(UNSOUND);
    }
    print_kernel(kernel, text);
    fclose(text);
    alarm(TIMEOUT_SECONDS);
    Verdict verdict = run_on_device(kernel, ptx, found);
    _exit((int)(verdict ? verdict : compare(kernel, (uint32_t *)expected, (uint32_t *)found)));
}

// In a process of its own, so that a crash or a sticky error ends only this kernel.
static Verdict judge(const Kernel *kernel, bool quietly) {
    fflush(stdout);
    pid_t child = fork();
    if (!child) {
        if (quietly && !freopen("/dev/null", "w", stderr)) abort();
        judge_and_exit(kernel);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child) abort();
    return WIFEXITED(status) && WEXITSTATUS(status) < CRASHES ? (Verdict)WEXITSTATUS(status)
                                                              : CRASHES;
}

static Verdict verdict_to_keep;
static bool fails_alike(const Kernel *kernel) { return judge(kernel, true) == verdict_to_keep; }

typedef struct Request {
    Arena arena;
    const char *command;
    uint64_t seed;
    Verdict verdict;
} Request;

static void serve(void *context) {
    Request *request = context;
    Kernel *kernel = arena_new(&request->arena, Kernel);
    wants_generic_code = request->seed % 32 == 31;
    generate_kernel(&request->arena, request->seed, kernel);
    if (strcmp(request->command, "shrink") == 0 && (verdict_to_keep = judge(kernel, true)))
        shrink_kernel(kernel, fails_alike);
    if (*request->command) print_kernel(kernel, stdout);
    if (strcmp(request->command, "print") != 0) request->verdict = judge(kernel, false);
    if (request->verdict)
        printf("// seed %" PRIu64 " %s\n", request->seed, verdict_names[request->verdict]);
}

static Verdict try_seed(const char *command, uint64_t seed) {
    Request request = {.command = command, .seed = seed};
    Error error;
    if (!arena_try(&request.arena, &error, serve, &request)) abort();
    arena_free(&request.arena);
    return request.verdict;
}

static bool read_number(const char *text, uint64_t *number) {
    char *end;
    *number = strtoull(text, &end, 10);
    return end != text && !*end;
}

int main(int argc, char **argv) {
    uint64_t first = 0, number, agreed = 0;
    bool is_single = argc == 3 && (strcmp(argv[1], "print") == 0 || strcmp(argv[1], "shrink") == 0);
    if (argc != 3 || !read_number(argv[2], &number) ||
        (!is_single && !read_number(argv[1], &first))) {
        fputs("usage: random_kernels FIRST COUNT | print SEED | shrink SEED\n", stderr);
        return 2;
    }
    setenv("ANYWARP_CACHE", "/dev/null", 1); // no kernel is run twice
    if (is_single) return try_seed(argv[1], number) != AGREES;
    for (uint64_t done = 1; done <= number; done++) {
        agreed += try_seed("", first + done - 1) == AGREES;
        if (done % 50 == 0 || done == number)
            printf("%" PRIu64 " of %" PRIu64 " kernels agree\n", agreed, done);
    }
    return agreed < number;
}
