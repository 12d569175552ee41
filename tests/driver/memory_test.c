// Allocation, copies, pools, virtual memory and sharing between processes.
#include <sys/wait.h>

#include "testing.h"

enum { MIB = 1 << 20 };

TEST(blocks_never_overlap_and_their_space_is_reused) {
    enum { COUNT = 64 };
    CUdeviceptr starts[COUNT] = {0}, lowest = device_words(1, 0);
    size_t sizes[COUNT] = {0};
    OK(cuMemFree(lowest));
    uint32_t random = 1;
    for (int round = 0; round < 5000; round++) {
        random = random * 1664525 + 1013904223;
        unsigned slot = random >> 26;
        OK(cuMemFree(starts[slot]));
        sizes[slot] = 1 + (random >> 8) % 20000;
        OK(cuMemAlloc(&starts[slot], sizes[slot]));
        assert_int_equal(starts[slot] % 512, 0);
        for (unsigned other = 0; other < COUNT; other++)
            assert_true(other == slot || !starts[other] ||
                        starts[other] >= starts[slot] + sizes[slot] + 256 ||
                        starts[slot] >= starts[other] + sizes[other] + 256);
    }
    for (int slot = 0; slot < COUNT; slot++) OK(cuMemFree(starts[slot]));
    assert_int_equal(device_words(MIB, 0), lowest);
}

TEST(a_copy_must_stay_in_its_allocation) {
    char host[32];
    CUdeviceptr words = device_words(4, 0), start;
    size_t pitch;
    OK(cuMemcpyDtoH(host, words + 1, 15));
    FAILS(INVALID_VALUE, cuMemcpyDtoH(host, words + 1, 16));
    FAILS(INVALID_VALUE, cuMemcpyHtoD((CUdeviceptr)host, host, 4));
    FAILS(INVALID_VALUE, cuMemsetD32(words + 2, 0, 1));
    FAILS(INVALID_VALUE, cuMemsetD32(words, 0, SIZE_MAX / 4 + 2));
    FAILS(INVALID_VALUE, cuMemsetD2D8(words, (size_t)1 << 63, 0, 1, 3));
    FAILS(OUT_OF_MEMORY, cuMemAlloc(&start, SIZE_MAX));
    FAILS(OUT_OF_MEMORY, cuMemAllocPitch(&start, &pitch, (size_t)1 << 40, (size_t)1 << 40, 4));
    OK(cuMemFree(words));
    FAILS(INVALID_VALUE, cuMemcpy((CUdeviceptr)host, words, 4));
}

TEST(a_box_goes_through_an_array_and_back) {
    static unsigned in[4][5][256], out[2][3][7];
    for (unsigned i = 0; i < 4 * 5 * 256; i++) in[i / 1280][i / 256 % 5][i % 256] = i;
    CUarray array;
    OK(cuArray3DCreate(&array,
                       &(CUDA_ARRAY3D_DESCRIPTOR){256, 5, 4, CU_AD_FORMAT_UNSIGNED_INT32, 1}));
    OK(cuMemcpy3D(&(CUDA_MEMCPY3D){.srcMemoryType = CU_MEMORYTYPE_HOST,
                                   .srcHost = in,
                                   .srcPitch = 1024,
                                   .srcHeight = 5,
                                   .dstMemoryType = CU_MEMORYTYPE_ARRAY,
                                   .dstArray = array,
                                   .WidthInBytes = 1024,
                                   .Height = 5,
                                   .Depth = 4}));
    CUDA_MEMCPY3D back = {.srcXInBytes = 40,
                          .srcY = 1,
                          .srcZ = 2,
                          .srcMemoryType = CU_MEMORYTYPE_ARRAY,
                          .srcArray = array,
                          .dstMemoryType = CU_MEMORYTYPE_HOST,
                          .dstHost = out,
                          .dstPitch = 28,
                          .dstHeight = 3,
                          .WidthInBytes = 28,
                          .Height = 3,
                          .Depth = 2};
    OK(cuMemcpy3D(&back));
    assert_int_equal(out[0][0][0], in[2][1][10]);
    assert_int_equal(out[1][2][6], in[3][3][16]);
    back.srcZ = 3;
    FAILS(INVALID_VALUE, cuMemcpy3D(&back));
}

TEST(a_pageable_source_is_read_before_the_call_returns) {
    Gate gate = false;
    CUstream stream = new_stream(0);
    CUdeviceptr word = device_words(1, 0);
    unsigned value = 42;
    OK(cuLaunchHostFunc(stream, wait_at_gate, &gate));
    OK(cuMemcpyHtoDAsync(word, &value, sizeof value, stream));
    FAILS(NOT_READY, cuStreamQuery(stream));
    value = 0;
    gate = true;
    assert_int_equal(word_at(word), 42);
}

TEST(a_pool_lends_a_busy_block_only_to_its_own_stream) {
    Gate gate = false;
    CUstream held = new_stream(0), other = new_stream(0);
    CUdeviceptr first, elsewhere, again;
    OK(cuLaunchHostFunc(held, wait_at_gate, &gate));
    OK(cuMemAllocAsync(&first, MIB, held));
    OK(cuMemFreeAsync(first, held));
    FAILS(INVALID_VALUE, cuMemFreeAsync(first, held));
    OK(cuMemAllocAsync(&elsewhere, MIB, other));
    OK(cuMemAllocAsync(&again, MIB, held));
    gate = true;
    assert_int_not_equal(elsewhere, first);
    assert_int_equal(again, first);
    OK(cuMemFree(elsewhere));

    size_t before, after;
    OK(cuMemGetInfo(&before, NULL));
    gate = false;
    OK(cuLaunchHostFunc(held, wait_at_gate, &gate));
    OK(cuMemFreeAsync(again, held));
    gate = true;
    OK(cuStreamSynchronize(held));
    OK(cuMemGetInfo(&after, NULL));
    assert_int_equal(after - before, MIB);
}

TEST(physical_memory_may_be_mapped_twice) {
    size_t size = 2 * MIB;
    CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED,
                                      CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
                                      {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
    CUmemGenericAllocationHandle handle, imported;
    CUdeviceptr start;
    int file;
    OK(cuMemCreate(&handle, size, &properties, 0));
    OK(cuMemExportToShareableHandle(&file, handle, properties.requestedHandleTypes, 0));
    OK(cuMemImportFromShareableHandle(&imported, (void *)(intptr_t)file,
                                      properties.requestedHandleTypes));
    close(file);
    OK(cuMemAddressReserve(&start, 2 * size, 0, 0, 0));
    OK(cuMemMap(start, size, 0, handle, 0));
    FAILS(INVALID_VALUE, cuMemMap(start, size, 0, imported, 0));
    OK(cuMemMap(start + size, size, 0, imported, 0));
    OK(cuMemRelease(handle));
    OK(cuMemRelease(imported));
    FAILS(INVALID_VALUE, cuMemsetD32(start, 1, 1));
    OK(cuMemSetAccess(start, 2 * size,
                      &(CUmemAccessDesc){properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE},
                      1));
    OK(cuMemsetD32(start + size - 4, 9, 2));
    assert_int_equal(word_at(start), 9);
    FAILS(INVALID_VALUE, cuMemAddressFree(start, 2 * size));
    OK(cuMemUnmap(start, 2 * size));
    OK(cuMemAddressFree(start, 2 * size));
}

typedef struct Parcel {
    CUipcMemHandle memory;
    CUipcEventHandle event;
} Parcel;

static int to_child[2];

// Waits for the parent's event, and then copies the first word to the second.
static int run_child(void) {
    Parcel parcel;
    CUdeviceptr words;
    CUevent event;
    void *context;
    close(to_child[1]);
    return read(to_child[0], &parcel, sizeof parcel) != sizeof parcel || create_context(&context) ||
           cuIpcOpenMemHandle(&words, parcel.memory, 0) ||
           cuIpcOpenEventHandle(&event, parcel.event) || cuStreamWaitEvent(NULL, event, 0) ||
           cuMemcpyDtoD(words + 4, words, 4) || cuIpcCloseMemHandle(words) || cuEventDestroy(event);
}

TEST(another_process_shares_memory_and_an_event) {
    Parcel parcel, neighbour;
    CUevent event;
    Gate gate = false;
    CUdeviceptr words = device_words(2, 1), next = device_words(2, 3);
    OK(cuEventCreate(&event, CU_EVENT_INTERPROCESS | CU_EVENT_DISABLE_TIMING));
    OK(cuIpcGetMemHandle(&parcel.memory, words));
    OK(cuIpcGetMemHandle(&neighbour.memory, next));
    OK(cuIpcGetEventHandle(&parcel.event, event));
    OK(cuLaunchHostFunc(NULL, wait_at_gate, &gate));
    OK(cuMemsetD32Async(words, 77, 1, NULL));
    OK(cuEventRecord(event, NULL));
    assert_int_equal(write(to_child[1], &parcel, sizeof parcel), sizeof parcel);
    usleep(50000);
    gate = true;
    int status;
    wait(&status);
    assert_int_equal(status, 0);
    assert_int_equal(word_at(words + 4), 77);
    assert_int_equal(word_at(next), 3);
}

TEST(a_stream_waits_for_a_word) {
    CUstream waiter = new_stream(CU_STREAM_NON_BLOCKING),
             writer = new_stream(CU_STREAM_NON_BLOCKING);
    CUdeviceptr words = device_words(2, 0xFFFFFFF0);
    OK(cuStreamWaitValue32(waiter, words, 2, CU_STREAM_WAIT_VALUE_GEQ));
    OK(cuMemcpyDtoDAsync(words + 4, words, 4, waiter));
    usleep(2000);
    FAILS(NOT_READY, cuStreamQuery(waiter));
    OK(cuStreamWriteValue32(writer, words, 3, 0));
    OK(cuStreamSynchronize(waiter));
    assert_int_equal(word_at(words + 4), 3);
}

int main(void) {
    if (pipe(to_child)) return 1;
    if (!fork()) _exit(run_child());
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(blocks_never_overlap_and_their_space_is_reused),
        IN_CONTEXT(a_copy_must_stay_in_its_allocation),
        IN_CONTEXT(a_box_goes_through_an_array_and_back),
        IN_CONTEXT(a_pageable_source_is_read_before_the_call_returns),
        IN_CONTEXT(a_pool_lends_a_busy_block_only_to_its_own_stream),
        IN_CONTEXT(physical_memory_may_be_mapped_twice),
        IN_CONTEXT(another_process_shares_memory_and_an_event),
        IN_CONTEXT(a_stream_waits_for_a_word),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
