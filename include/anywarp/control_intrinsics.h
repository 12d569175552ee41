// Barriers, fences, and ways to pause or stop a thread. __syncthreads is built into clang.
#pragma once

#include "../host_defines.h"

__AW_INTRINSIC int __syncthreads_count(int predicate) { return __nvvm_bar0_popc(predicate); }
__AW_INTRINSIC int __syncthreads_and(int predicate) { return __nvvm_bar0_and(predicate); }
__AW_INTRINSIC int __syncthreads_or(int predicate) { return __nvvm_bar0_or(predicate); }
__AW_INTRINSIC void __barrier_sync(unsigned barrier) { __nvvm_barrier_sync(barrier); }
__AW_INTRINSIC void __barrier_sync_count(unsigned barrier, unsigned threads) {
    __nvvm_barrier_sync_cnt(barrier, threads);
}

__AW_INTRINSIC void __threadfence_block() { __nvvm_membar_cta(); }
__AW_INTRINSIC void __threadfence() { __nvvm_membar_gl(); }
__AW_INTRINSIC void __threadfence_system() { __nvvm_membar_sys(); }

__AW_INTRINSIC void __nanosleep(unsigned nanoseconds) {
    asm volatile("nanosleep.u32 %0;" : : "r"(nanoseconds));
}
__AW_INTRINSIC void __trap() { asm volatile("trap;"); }
__AW_INTRINSIC void __brkpt(int = 0) { asm volatile("brkpt;"); }
#define __prof_trigger(counter) asm volatile("pmevent %0;" : : "n"(counter))
