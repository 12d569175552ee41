// Votes, shuffles, matches and reductions among the lanes of a warp.
//
// The forms without a mask act on the lanes that are executing them. For sm_70 and later, whose PTX
// has no such instructions, the compiler supplies the mask.
#pragma once

#include "../host_defines.h"

__AW_INTRINSIC unsigned __activemask() {
    unsigned mask;
    asm volatile("activemask.b32 %0;" : "=r"(mask));
    return mask;
}
__AW_INTRINSIC void __syncwarp(unsigned mask = ~0U) { __nvvm_bar_warp_sync(mask); }

__AW_INTRINSIC int __all_sync(unsigned mask, int vote) { return __nvvm_vote_all_sync(mask, vote); }
__AW_INTRINSIC int __any_sync(unsigned mask, int vote) { return __nvvm_vote_any_sync(mask, vote); }
__AW_INTRINSIC int __uni_sync(unsigned mask, int vote) { return __nvvm_vote_uni_sync(mask, vote); }
__AW_INTRINSIC unsigned __ballot_sync(unsigned mask, int vote) {
    return __nvvm_vote_ballot_sync(mask, vote);
}

#define __AW_VOTE(T, name, instructions)                                                           \
    __AW_INTRINSIC T name(int vote) {                                                              \
        T result;                                                                                  \
        asm volatile("{ .reg .pred p; setp.ne.s32 p, %1, 0; " instructions " }"                    \
                     : "=r"(result)                                                                \
                     : "r"(vote));                                                                 \
        return result;                                                                             \
    }
__AW_VOTE(int, __all, "vote.all.pred p, p; selp.s32 %0, 1, 0, p;")
__AW_VOTE(int, __any, "vote.any.pred p, p; selp.s32 %0, 1, 0, p;")
__AW_VOTE(unsigned, __ballot, "vote.ballot.b32 %0, p;")
#undef __AW_VOTE

// X(T, ...) for each type that a shuffle or a match takes, but for int.
#define __AW_OTHER_LANE_TYPES(X, ...)                                                              \
    X(unsigned, __VA_ARGS__)                                                                       \
    X(float, __VA_ARGS__)                                                                          \
    X(long, __VA_ARGS__)                                                                           \
    X(unsigned long, __VA_ARGS__)                                                                  \
    X(long long, __VA_ARGS__) X(unsigned long long, __VA_ARGS__) X(double, __VA_ARGS__)

// The body of a shuffle of a T, given that of its `word`.
#define __AW_BY_WORDS(T, shuffled)                                                                 \
    {                                                                                              \
        struct {                                                                                   \
            int at[sizeof(T) / 4];                                                                 \
        } words;                                                                                   \
        __builtin_memcpy(&words, &value, sizeof value);                                            \
        _Pragma("unroll") for (unsigned i = 0; i < sizeof(T) / 4; i++) {                           \
            int word = words.at[i];                                                                \
            words.at[i] = shuffled;                                                                \
        }                                                                                          \
        return __builtin_bit_cast(T, words);                                                       \
    }
#define __AW_SHUFFLE_OF(T, name, Lane)                                                             \
    __AW_INTRINSIC T name##_sync(unsigned mask, T value, Lane lane, int width = 32)                \
        __AW_BY_WORDS(T, name##_sync(mask, word, lane, width))                                     \
            __AW_INTRINSIC T name(T value, Lane lane, int width = 32)                              \
                __AW_BY_WORDS(T, name(word, lane, width))
// `last` is the lane of each segment past which nothing is read.
#define __AW_SHUFFLE(name, mode, Lane, last)                                                       \
    __AW_INTRINSIC int name##_sync(unsigned mask, int value, Lane lane, int width = 32) {          \
        return __nvvm_shfl_sync_##mode##_i32(mask, value, lane, (32 - width) << 8 | (last));       \
    }                                                                                              \
    __AW_INTRINSIC int name(int value, Lane lane, int width = 32) {                                \
        asm volatile("shfl." #mode ".b32 %0, %1, %2, %3;"                                          \
                     : "=r"(value)                                                                 \
                     : "r"(value), "r"(lane), "r"((32 - width) << 8 | (last)));                    \
        return value;                                                                              \
    }                                                                                              \
    __AW_OTHER_LANE_TYPES(__AW_SHUFFLE_OF, name, Lane)
__AW_SHUFFLE(__shfl, idx, int, 31)
__AW_SHUFFLE(__shfl_up, up, unsigned, 0)
__AW_SHUFFLE(__shfl_down, down, unsigned, 31)
__AW_SHUFFLE(__shfl_xor, bfly, int, 31)

#define __AW_MATCH(T, Bits, type, constraint)                                                      \
    __AW_INTRINSIC unsigned __match_any_sync(unsigned mask, T value) {                             \
        asm volatile("match.any.sync." type " %0, %1, %2;"                                         \
                     : "=r"(mask)                                                                  \
                     : constraint(__builtin_bit_cast(Bits, value)), "r"(mask));                    \
        return mask;                                                                               \
    }                                                                                              \
    __AW_INTRINSIC unsigned __match_all_sync(unsigned mask, T value, int *same) {                  \
        asm volatile("match.all.sync." type " %0, %1, %2;"                                         \
                     : "=r"(mask)                                                                  \
                     : constraint(__builtin_bit_cast(Bits, value)), "r"(mask));                    \
        *same = mask != 0;                                                                         \
        return mask;                                                                               \
    }
__AW_MATCH(int, int, "b32", "r")
__AW_MATCH(unsigned, int, "b32", "r")
__AW_MATCH(float, int, "b32", "r")
__AW_MATCH(long, long, "b64", "l")
__AW_MATCH(unsigned long, long, "b64", "l")
__AW_MATCH(long long, long, "b64", "l")
__AW_MATCH(unsigned long long, long, "b64", "l")
__AW_MATCH(double, long, "b64", "l")

#define __AW_REDUCE(name, T, operation)                                                            \
    __AW_INTRINSIC T name(unsigned mask, T value) {                                                \
        asm volatile("redux.sync." operation " %0, %1, %2;"                                        \
                     : "=r"(value)                                                                 \
                     : "r"(value), "r"(mask));                                                     \
        return value;                                                                              \
    }
__AW_REDUCE(__reduce_add_sync, int, "add.s32")
__AW_REDUCE(__reduce_min_sync, int, "min.s32")
__AW_REDUCE(__reduce_max_sync, int, "max.s32")
__AW_REDUCE(__reduce_add_sync, unsigned, "add.u32")
__AW_REDUCE(__reduce_min_sync, unsigned, "min.u32")
__AW_REDUCE(__reduce_max_sync, unsigned, "max.u32")
__AW_REDUCE(__reduce_and_sync, unsigned, "and.b32")
__AW_REDUCE(__reduce_or_sync, unsigned, "or.b32")
__AW_REDUCE(__reduce_xor_sync, unsigned, "xor.b32")

#undef __AW_OTHER_LANE_TYPES
#undef __AW_BY_WORDS
#undef __AW_SHUFFLE_OF
#undef __AW_SHUFFLE
#undef __AW_MATCH
#undef __AW_REDUCE
