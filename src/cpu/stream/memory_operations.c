// Stream operations that write a word of memory, or wait until one has some value.
#include <unistd.h>

#include "cpu/graph/capture.h"
#include "cpu/memory/allocation.h"

typedef struct Operation {
    CUstreamBatchMemOpParams params;
    ExecContext *context;
} Operation;

static bool is_wide(const CUstreamBatchMemOpParams *params) {
    return params->operation == CU_STREAM_MEM_OP_WAIT_VALUE_64 ||
           params->operation == CU_STREAM_MEM_OP_WRITE_VALUE_64;
}

static bool is_write(const CUstreamBatchMemOpParams *params) {
    return params->operation == CU_STREAM_MEM_OP_WRITE_VALUE_32 ||
           params->operation == CU_STREAM_MEM_OP_WRITE_VALUE_64;
}

// Barriers and flushes have nothing to do in coherent memory.
static bool has_word(const CUstreamBatchMemOpParams *params) {
    return params->operation != CU_STREAM_MEM_OP_BARRIER &&
           params->operation != CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES;
}

// A narrow word is moved to the top, where the cyclic comparison finds its sign.
static bool is_satisfied(const CUstreamBatchMemOpParams *params) {
    void *address = pointer_of(params->waitValue.address);
    bool wide = is_wide(params);
    uint64_t word = wide ? atomic_load((_Atomic uint64_t *)address)
                         : (uint64_t)atomic_load((_Atomic uint32_t *)address) << 32;
    uint64_t value = wide ? params->waitValue.value64 : (uint64_t)params->waitValue.value << 32;
    switch (params->waitValue.flags & ~CU_STREAM_WAIT_VALUE_FLUSH) {
    case CU_STREAM_WAIT_VALUE_GEQ: return (int64_t)(word - value) >= 0;
    case CU_STREAM_WAIT_VALUE_EQ: return word == value;
    case CU_STREAM_WAIT_VALUE_AND: return word & value;
    default: return ~(word | value) >> (wide ? 0 : 32);
    }
}

static void run(void *data) {
    const Operation *operation = data;
    const CUstreamBatchMemOpParams *params = &operation->params;
    void *address = pointer_of(params->writeValue.address);
    if (!is_write(params))
        while (!is_satisfied(params) && !exec_context_fault(operation->context))
            usleep(POLL_MICROSECONDS);
    else if (is_wide(params))
        atomic_store((_Atomic uint64_t *)address, params->writeValue.value64);
    else
        atomic_store((_Atomic uint32_t *)address, params->writeValue.value);
}

CUresult memory_operations_check(const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch) {
    REQUIRE(batch->count <= 256 && (batch->paramArray || !batch->count) && !batch->flags);
    for (unsigned i = 0; i < batch->count; i++) {
        const CUstreamBatchMemOpParams *params = &batch->paramArray[i];
        REQUIRE(params->operation > 0 && params->operation <= CU_STREAM_MEM_OP_BARRIER);
        if (!has_word(params)) continue;
        size_t size = is_wide(params) ? 8 : 4;
        REQUIRE(params->waitValue.address % size == 0 &&
                range_kind(params->waitValue.address, size) > MEMORY_PAGEABLE);
        REQUIRE((params->waitValue.flags & ~CU_STREAM_WAIT_VALUE_FLUSH) <=
                CU_STREAM_WAIT_VALUE_NOR);
    }
    return CUDA_SUCCESS;
}

CUresult memory_operations_queue(CUstream stream, const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch) {
    for (unsigned i = 0; i < batch->count; i++) {
        Operation operation = {batch->paramArray[i], stream->object.context->exec};
        if (has_word(&operation.params))
            TRY(queue_host_call(stream->queue, run, &operation, sizeof operation));
    }
    return CUDA_SUCCESS;
}

CUresult cpu_cuStreamBatchMemOp(CUstream stream, unsigned count,
                                CUstreamBatchMemOpParams *operations, unsigned flags) {
    TRY(stream_enter(&stream));
    CUgraphNodeParams params = {CU_GRAPH_NODE_TYPE_BATCH_MEM_OP,
                                .memOp = {stream->object.context, count, operations, flags}};
    if (stream->capture) return capture_node(stream, &params, NULL);
    TRY(memory_operations_check(&params.memOp));
    return memory_operations_queue(stream, &params.memOp);
}

#define ONE_OPERATION(name, Word, type, field)                                                     \
    CUresult cpu_##name(CUstream stream, CUdeviceptr address, Word word, unsigned flags) {         \
        CUstreamBatchMemOpParams params = {                                                        \
            .waitValue = {type, address, .field = word, .flags = flags}};                          \
        return cpu_cuStreamBatchMemOp(stream, 1, &params, 0);                                      \
    }
ONE_OPERATION(cuStreamWaitValue32, cuuint32_t, CU_STREAM_MEM_OP_WAIT_VALUE_32, value)
ONE_OPERATION(cuStreamWaitValue64, cuuint64_t, CU_STREAM_MEM_OP_WAIT_VALUE_64, value64)
ONE_OPERATION(cuStreamWriteValue32, cuuint32_t, CU_STREAM_MEM_OP_WRITE_VALUE_32, value)
ONE_OPERATION(cuStreamWriteValue64, cuuint64_t, CU_STREAM_MEM_OP_WRITE_VALUE_64, value64)
