// Memory that other processes of the same user can map.
#ifndef ANYWARP_CPU_MEMORY_IPC_H
#define ANYWARP_CPU_MEMORY_IPC_H

#include "cpu/memory/range.h"

// Moves the pages under `range`, a block, into a file, and describes it in the API's 64 bytes.
// Nothing may write to those pages meanwhile.
CUresult ipc_export(char handle[CU_IPC_HANDLE_SIZE], Range range);
CUresult ipc_map(Range *range, const char handle[CU_IPC_HANDLE_SIZE]);
void ipc_unmap(Range range);

#endif
