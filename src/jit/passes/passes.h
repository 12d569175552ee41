// The passes over the IR, in the order that they first run. Each changes its function in place.
#ifndef ANYWARP_JIT_PASSES_H
#define ANYWARP_JIT_PASSES_H

#include "jit/ir/build.h"
#include "jit/jit.h"

// Gives every loop one entry. Runs before SSA form.
void make_reducible(Function *function);

// Replaces GET and SET with phis.
void build_ssa(Function *function);

// Folds constants and branches, merges blocks and equal values, and removes dead code.
void optimise(Function *function);
void remove_dead_code(Function *function);

// Inlines what is small, called once, or able to stop a thread, and drops what is left unused.
void inline_calls(Program *program);

// Replaces what the variant fixes: the block's shape, and the place of the kernel's frame.
void specialise(Function *function, const JitVariant *variant);

// Moves generic accesses to the space that they must lie in, and computes offsets in 32 bits.
void infer_address_spaces(Function *function);

// Whether a generic pointer into local memory is still in use.
bool local_address_escapes(const Program *program);

// Turns local memory that is only reached at constant offsets into values, if there is any.
bool promote_locals(Program *program);

// Rewrites local accesses as offsets in the warp's local memory, which all its lanes share.
// Returns the bytes for each thread.
uint32_t lay_out_locals(Program *program, const JitVariant *variant);

// Fuses multiplications into additions, where INST_CONTRACT allows.
void contract_floats(Function *function);

// Gives each loop one entry edge and one back edge.
void normalise_loops(Function *function);

// Assumes that pointer parameters are aligned for their accesses, and notes the bits that the
// launch must therefore find 0.
void assume_aligned_params(Function *kernel, uint8_t *low_bits);
// Marks the stores to arrays that the kernel never reads. Returns their bytes for one thread.
uint32_t mark_streaming_stores(Function *kernel);

// Lets every warp read shared memory before any overwrites it, where a GPU's timing would.
void order_shared_reuse(Function *kernel);

// Adds pauses to loops, and starts a block at each instruction where lanes may have to wait.
void place_park_points(Function *function);

// Adds hints for the global memory that will be used next.
void insert_prefetches(Function *kernel);

// Makes each value that leaves a loop go through a phi on the way out.
void close_loops(Function *function);

#endif
