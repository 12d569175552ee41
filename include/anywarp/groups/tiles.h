// The groups within a block: tiles, whose size is a constant, and any set of a warp's lanes.
#pragma once

#include <anywarp/groups/blocks.h>

namespace cooperative_groups {
namespace __detail {

// Passes each 32-bit word of a value through `move`.
template <class _Tp, class _Move> __AW_GROUP _Tp by_words(_Tp value, _Move move) {
    unsigned words[(sizeof value + 3) / 4] = {};
    __builtin_memcpy(words, (const void *)&value, sizeof value);
#pragma unroll
    for (unsigned i = 0; i < sizeof words / 4; i++) words[i] = move(words[i]);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
}
template <class _Tp> __AW_GROUP _Tp from_lane(unsigned mask, _Tp value, unsigned source) {
    return by_words(value, [=](unsigned word) { return __shfl_sync(mask, word, source); });
}

// The lanes of `mask` that hold the same value as this one.
template <class _Tp> __AW_GROUP unsigned matching_lanes(unsigned mask, _Tp value) {
    unsigned same = mask;
    by_words(value, [&](unsigned word) {
#if __CUDA_ARCH__ >= 700
        same &= __match_any_sync(mask, word);
#else
        for (unsigned left = mask; left; left &= left - 1)
            if (__shfl_sync(mask, word, __ffs(left) - 1) != word) same &= ~(left & -left);
#endif
        return word;
    });
    return same;
}

// The warps of a tile exchange values through a slot each. The threads with `gives` fill their
// warp's slot, and every thread returns take(the tile's first slot).
template <unsigned _Warps, class _Tp, class _Take>
__AW_GROUP _Tp exchange(bool gives, _Tp value, _Take take) {
    __shared__ __attribute__((aligned(alignof(_Tp)))) char bytes[32 * sizeof(_Tp)];
    _Tp *slots = (_Tp *)bytes;
    const unsigned warp = rank_in_block() / 32;
    if (gives) slots[warp] = value;
    sync_warps(_Warps);
    const _Tp result = take(slots + (warp & -_Warps));
    sync_warps(_Warps);
    return result;
}

// A group that partitioning made.
class part : public thread_group {
  public:
    __AW_GROUP unsigned meta_group_rank() const { return __meta_rank; }
    __AW_GROUP unsigned meta_group_size() const { return __meta_size; }

    __AW_GROUP part(thread_group group, unsigned meta_rank, unsigned meta_size)
        : thread_group(group), __meta_rank(meta_rank), __meta_size(meta_size) {}
    unsigned __meta_rank, __meta_size;
};

// The votes and matches of a group within one warp, with a bit for each rank.
template <class _Group> class votes : public part {
    __AW_GROUP const _Group &self() const { return static_cast<const _Group &>(*this); }

  public:
    using part::part;
    __AW_GROUP int any(int vote) const { return __any_sync(self().__lanes(), vote); }
    __AW_GROUP int all(int vote) const { return __all_sync(self().__lanes(), vote); }
    __AW_GROUP unsigned ballot(int vote) const {
        return self().__by_rank(__ballot_sync(self().__lanes(), vote));
    }
    template <class _Tp> __AW_GROUP unsigned match_any(_Tp value) const {
        return self().__by_rank(matching_lanes(self().__lanes(), value));
    }
    template <class _Tp> __AW_GROUP unsigned match_all(_Tp value, int &same) const {
        same = matching_lanes(self().__lanes(), value) == self().__lanes();
        return same ? self().__by_rank(self().__lanes()) : 0;
    }
};

template <unsigned _Size, bool _OneWarp = _Size <= 32> class tile;

template <unsigned _Size> class tile<_Size, true> : public votes<tile<_Size, true>> {
  public:
    static __AW_GROUP unsigned thread_rank() { return rank_in_block() % _Size; }
    static __AW_GROUP void sync() { __syncwarp(__lanes()); }
#define __AW_TILE_SHUFFLE(name, _Lane)                                                             \
    template <class _Tp> __AW_GROUP _Tp name(_Tp value, _Lane which) const {                       \
        return by_words(                                                                           \
            value, [=](unsigned word) { return __##name##_sync(__lanes(), word, which, _Size); }); \
    }
    __AW_TILE_SHUFFLE(shfl, int)
    __AW_TILE_SHUFFLE(shfl_up, unsigned)
    __AW_TILE_SHUFFLE(shfl_down, unsigned)
    __AW_TILE_SHUFFLE(shfl_xor, unsigned)
#undef __AW_TILE_SHUFFLE

    __AW_GROUP tile(unsigned meta_rank, unsigned meta_size)
        : votes<tile>({kind::lanes, _Size, thread_rank(), __lanes()}, meta_rank, meta_size) {}
    static __AW_GROUP unsigned __first_lane() { return lane() & (32 - _Size); }
    static __AW_GROUP unsigned __lanes() { return ~0u >> (32 - _Size) << __first_lane(); }
    static __AW_GROUP unsigned __by_rank(unsigned lanes) {
        return (lanes & __lanes()) >> __first_lane();
    }
};

template <unsigned _Size> class tile<_Size, false> : public part {
  public:
    static __AW_GROUP unsigned thread_rank() { return rank_in_block() % _Size; }
    static __AW_GROUP void sync() { sync_warps(_Size / 32); }
    // Every thread must name the same source.
    template <class _Tp> __AW_GROUP _Tp shfl(_Tp value, unsigned source) const {
        source %= _Size;
        return exchange<_Size / 32>(thread_rank() == source, value,
                                    [=](const _Tp *slots) { return slots[source / 32]; });
    }
    __AW_GROUP int any(int vote) const {
        return exchange<_Size / 32>(lane() == 0, __any_sync(~0u, vote), [](const int *slots) {
            return __any_sync(~0u, slots[lane() % (_Size / 32)]);
        });
    }
    __AW_GROUP int all(int vote) const { return !any(!vote); }

    __AW_GROUP tile(unsigned meta_rank, unsigned meta_size)
        : part({kind::warps, _Size, thread_rank()}, meta_rank, meta_size) {}
};

// Zeroes the counters of the tiles inside `parent`, leaving its own alone.
template <class _Parent> __AW_GROUP void prepare_large_tiles(const _Parent &parent) {
    const unsigned rank = parent.thread_rank();
    const bool own = parent.__kind == kind::warps && rank == parent.size() / 2;
    parent.sync();
    if (lane() == 0 && !own && rank != 0) tile_counters()[rank_in_block() / 32] = 0;
    parent.sync();
}

} // namespace __detail

template <unsigned _Size, class _Parent = void> class thread_block_tile;

template <unsigned _Size> class thread_block_tile<_Size, void> : public __detail::tile<_Size> {
    static_assert(_Size && _Size <= 1024 && (_Size & (_Size - 1)) == 0,
                  "a tile's size is a power of two, up to 1024");

  public:
    using __detail::tile<_Size>::tile;
    static __AW_GROUP constexpr unsigned num_threads() { return _Size; }
    static __AW_GROUP constexpr unsigned size() { return _Size; }
};

template <unsigned _Size, class _Parent>
class thread_block_tile : public thread_block_tile<_Size, void> {
  public:
    using thread_block_tile<_Size, void>::thread_block_tile;
};

template <unsigned _Size, class _Parent>
__AW_GROUP thread_block_tile<_Size, _Parent> tiled_partition(const _Parent &parent) {
    if (_Size > 32) __detail::prepare_large_tiles(parent);
    return {unsigned(parent.thread_rank() / _Size), unsigned((parent.size() + _Size - 1) / _Size)};
}

__AW_GROUP thread_block_tile<1> this_thread() { return {0, 1}; }

class coalesced_group : public __detail::votes<coalesced_group> {
    // The lane `steps` members from this one, or this one if there is none.
    __AW_GROUP unsigned __neighbour(unsigned steps, int direction) const {
        const unsigned found = __fns(__mask, __detail::lane(), direction * int(steps + 1));
        return steps < 32 && found < 32 ? found : __detail::lane();
    }

  public:
    __AW_GROUP unsigned num_threads() const { return __size; }
    __AW_GROUP unsigned size() const { return __size; }
    __AW_GROUP unsigned thread_rank() const { return __rank; }
    __AW_GROUP void sync() const { __syncwarp(__mask); }
    template <class _Tp> __AW_GROUP _Tp shfl(_Tp value, unsigned source) const {
        const unsigned lane =
            source == 0 ? __ffs(__mask) - 1 : __fns(__mask, 0, source % size() + 1);
        return __detail::from_lane(__mask, value, lane);
    }
    template <class _Tp> __AW_GROUP _Tp shfl_up(_Tp value, unsigned steps) const {
        return __detail::from_lane(__mask, value, __neighbour(steps, -1));
    }
    template <class _Tp> __AW_GROUP _Tp shfl_down(_Tp value, unsigned steps) const {
        return __detail::from_lane(__mask, value, __neighbour(steps, 1));
    }

    __AW_GROUP explicit coalesced_group(unsigned mask, unsigned meta_rank = 0,
                                        unsigned meta_size = 1)
        : votes({__detail::kind::lanes, unsigned(__popc(mask)),
                 unsigned(__popc(mask & __detail::lanes_below())), mask},
                meta_rank, meta_size) {}
    __AW_GROUP unsigned __lanes() const { return __mask; }
    __AW_GROUP unsigned __by_rank(unsigned lanes) const {
        if (__mask == ~0u) return lanes;
        unsigned ranks = 0;
        for (lanes &= __mask; lanes; lanes &= lanes - 1)
            ranks |= 1u << __popc(__mask & ((lanes & -lanes) - 1));
        return ranks;
    }
};

__AW_GROUP coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

// The size is a power of two, up to 32.
__AW_GROUP coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    if (size == 0 || size > 32 || (size & (size - 1))) __trap();
    const unsigned index = parent.thread_rank() / size, count = (parent.size() + size - 1) / size;
    if (parent.__mask == ~0u)
        return coalesced_group(~0u >> (32 - size) << (__detail::lane() & -size), index, count);
    const unsigned first = __fns(parent.__mask, 0, index * size + 1);
    const unsigned next = __fns(parent.__mask, first, size + 1);
    return coalesced_group(parent.__mask & ~0u << first & (next < 32 ? ~(~0u << next) : ~0u), index,
                           count);
}

template <class _Group, class _Label>
__AW_GROUP coalesced_group labeled_partition(const _Group &group, _Label label) {
    const unsigned mask = __detail::matching_lanes(group.__lanes(), label), first = mask & -mask;
    const unsigned leaders = __ballot_sync(group.__lanes(), first == 1u << __detail::lane());
    return coalesced_group(mask, __popc(leaders & (first - 1)), __popc(leaders));
}

template <class _Group>
__AW_GROUP coalesced_group binary_partition(const _Group &group, bool side) {
    const unsigned lanes = group.__lanes(), ayes = __ballot_sync(lanes, side) & lanes;
    if (ayes == 0 || ayes == lanes) return coalesced_group(lanes);
    return coalesced_group(side ? ayes : lanes ^ ayes, side, 2);
}

template <class _Group, class _Function, class... _Args>
__AW_GROUP void invoke_one(const _Group &group, _Function &&function, _Args &&...arguments) {
    if (group.thread_rank() == 0) function(static_cast<_Args &&>(arguments)...);
}

template <class _Group, class _Function, class... _Args>
__AW_GROUP auto invoke_one_broadcast(const _Group &group, _Function &&function,
                                     _Args &&...arguments)
    -> __decay(decltype(function(static_cast<_Args &&>(arguments)...))) {
    __decay(decltype(function(static_cast<_Args &&>(arguments)...))) result{};
    if (group.thread_rank() == 0) result = function(static_cast<_Args &&>(arguments)...);
    return group.shfl(result, 0);
}

} // namespace cooperative_groups
