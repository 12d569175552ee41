// The operations that reduce and scan know by name.
#pragma once

#include <cooperative_groups.h>

namespace cooperative_groups {

// update applies the operation to a cuda::atomic or cuda::atomic_ref.
#define __AW_GROUP_OPERATOR(name, fetch, ...)                                                      \
    template <class _Tp> struct name {                                                             \
        __AW_GROUP _Tp operator()(_Tp a, _Tp b) const { return __VA_ARGS__; }                      \
    };                                                                                             \
    namespace __detail {                                                                           \
    template <class _Shared, class _Tp, class _Operand>                                            \
    __AW_GROUP _Tp update(_Shared &atomic, _Tp value, name<_Operand>) {                            \
        return atomic.fetch(value);                                                                \
    }                                                                                              \
    }
__AW_GROUP_OPERATOR(plus, fetch_add, a + b)
__AW_GROUP_OPERATOR(less, fetch_min, b < a ? b : a)
__AW_GROUP_OPERATOR(greater, fetch_max, a < b ? b : a)
__AW_GROUP_OPERATOR(bit_and, fetch_and, a &b)
__AW_GROUP_OPERATOR(bit_or, fetch_or, a | b)
__AW_GROUP_OPERATOR(bit_xor, fetch_xor, a ^ b)
#undef __AW_GROUP_OPERATOR

namespace __detail {
template <class _Shared, class _Tp, class _Op>
__AW_GROUP _Tp update(_Shared &atomic, _Tp value, _Op op) {
    auto before = atomic.load();
    while (!atomic.compare_exchange_weak(before, op(before, value))) {
    }
    return before;
}

template <class _Group, class _Tp, class _Op>
__AW_GROUP _Tp scan_lanes(const _Group &group, _Tp value, _Op &op) {
    for (unsigned steps = 1; steps < group.size(); steps *= 2) {
        const _Tp earlier = group.shfl_up(value, steps);
        if (group.thread_rank() >= steps) value = op(earlier, value);
    }
    return value;
}

// Combines the first `count` slots, of which there is at least one.
template <class _Tp, class _Op> __AW_GROUP _Tp fold(const _Tp *slots, unsigned count, _Op &op) {
    _Tp total = slots[0];
    for (unsigned i = 1; i < count; i++) total = op(total, slots[i]);
    return total;
}
} // namespace __detail

} // namespace cooperative_groups
