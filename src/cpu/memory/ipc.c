// Memory is private until it is exported, since private memory gets huge pages. A process has one
// file for all that it exports, in which a page's offset is its address.
#include "cpu/memory/ipc.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "cpu/lock.h"
#include "cpu/memory/allocation.h"
#include "exec/checker.h"

typedef struct Ticket {
    char tag[8];
    int32_t process, file;
    uint64_t inode; // tells the file from a later one with the same number
    Range range;
} Ticket;
_Static_assert(sizeof(Ticket) <= CU_IPC_HANDLE_SIZE, "a ticket is a handle");

static const char tag[8] = "awipc 1";
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int file = -1;
static List shared; // of Range

static Range pages_under(Range range) {
    size_t page = (size_t)getpagesize();
    CUdeviceptr start = range.start / page * page;
    return (Range){start, align_up(range_end(range) + BLOCK_SLACK, page) - start};
}

static CUresult move_to_file(Range pages) {
    for (CUdeviceptr at = pages.start; at < range_end(pages);) {
        ssize_t written = pwrite(file, pointer_of(at), range_end(pages) - at, (off_t)at);
        REQUIRE_OR(written > 0, OUT_OF_MEMORY);
        at += (size_t)written;
    }
    void *mapped = mmap(pointer_of(pages.start), pages.size, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_FIXED, file, (off_t)pages.start);
    Range *record = mapped == MAP_FAILED ? NULL : malloc(sizeof *record);
    REQUIRE_OR(record, OUT_OF_MEMORY);
    *record = pages;
    CUresult status = list_insert(&shared, ranges_search(&shared, pages.start), record);
    if (status) free(record);
    return status;
}

CUresult ipc_export(char handle[CU_IPC_HANDLE_SIZE], Range range) {
    if (checker) checker->exported(range.start);
    HOLD(&lock);
    if (file < 0) file = memfd_create("anywarp-ipc", MFD_CLOEXEC);
    struct stat status;
    REQUIRE_OR(file >= 0 && fstat(file, &status) == 0, OPERATING_SYSTEM);
    Range pages = pages_under(range);
    for (CUdeviceptr at = pages.start, end = range_end(pages); at < end;) {
        const Range *moved = ranges_overlap(&shared, at, end - at);
        CUdeviceptr gap_end = moved ? moved->start : end;
        if (at < gap_end) TRY(move_to_file((Range){at, gap_end - at}));
        at = moved ? range_end(*moved) : end;
    }
    Ticket ticket = {.process = getpid(), .file = file, .inode = status.st_ino, .range = range};
    memcpy(ticket.tag, tag, sizeof tag);
    memset(handle, 0, CU_IPC_HANDLE_SIZE);
    memcpy(handle, &ticket, sizeof ticket);
    return CUDA_SUCCESS;
}

CUresult ipc_map(Range *range, const char handle[CU_IPC_HANDLE_SIZE]) {
    Ticket ticket;
    memcpy(&ticket, handle, sizeof ticket);
    REQUIRE(memcmp(ticket.tag, tag, sizeof tag) == 0);
    REQUIRE_OR(ticket.process != getpid(), INVALID_CONTEXT);
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", ticket.process, ticket.file);
    int theirs = open(path, O_RDWR | O_CLOEXEC);
    struct stat status;
    Range pages = pages_under(ticket.range);
    void *mapped = MAP_FAILED;
    if (theirs >= 0 && fstat(theirs, &status) == 0 && status.st_ino == ticket.inode)
        mapped =
            mmap(NULL, pages.size, PROT_READ | PROT_WRITE, MAP_SHARED, theirs, (off_t)pages.start);
    if (theirs >= 0) close(theirs);
    if (mapped == MAP_FAILED)
        return explain(CUDA_ERROR_INVALID_HANDLE,
                       "cannot map the memory that process %d exported; it must still be running, "
                       "as the same user",
                       ticket.process);
    *range = (Range){address_of(mapped) + (ticket.range.start - pages.start), ticket.range.size};
    return CUDA_SUCCESS;
}

void ipc_unmap(Range range) {
    Range pages = pages_under(range);
    munmap(pointer_of(pages.start), pages.size);
}

CUresult cpu_cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr address) {
    TRY(cpu_cuCtxSynchronize());
    Allocation allocation;
    REQUIRE(handle && allocation_find(&allocation, address) && allocation.kind == MEMORY_DEVICE &&
            allocation.origin == ORIGIN_BLOCK);
    return ipc_export(handle->reserved, allocation.range);
}

CUresult cpu_cuIpcOpenMemHandle(CUdeviceptr *start, CUipcMemHandle handle, unsigned flags) {
    Allocation allocation = {.kind = MEMORY_DEVICE, .origin = ORIGIN_IMPORTED};
    TRY(context_enter(&allocation.context));
    REQUIRE(start && flags <= CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS);
    allocation.device = allocation.context->device;
    TRY(ipc_map(&allocation.range, handle.reserved));
    CUresult status = allocation_add(&allocation);
    if (status) ipc_unmap(allocation.range);
    return status ? status : GIVE(start, allocation.range.start);
}

CUresult cpu_cuIpcCloseMemHandle(CUdeviceptr start) {
    TRY(cpu_cuCtxSynchronize());
    Allocation allocation;
    REQUIRE(allocation_find(&allocation, start) && allocation.origin == ORIGIN_IMPORTED &&
            allocation_remove(start));
    ipc_unmap(allocation.range);
    return CUDA_SUCCESS;
}
