// Reductions over tiles and coalesced groups.
#ifndef _COOPERATIVE_GROUPS_REDUCE_H_
#define _COOPERATIVE_GROUPS_REDUCE_H_

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header
#include <anywarp/groups/operators.h>

namespace cooperative_groups {
namespace __detail {

template <unsigned _Size, class _Tp, class _Op>
__AW_GROUP _Tp reduce_by_shuffles(const tile<_Size, true> &group, _Tp value, _Op &op) {
#pragma unroll
    for (unsigned distance = _Size / 2; distance; distance /= 2)
        value = op(value, group.shfl_xor(value, distance));
    return value;
}
template <class _Tp, class _Op>
__AW_GROUP _Tp reduce_by_shuffles(const coalesced_group &group, _Tp value, _Op &op) {
    if (group.size() == 32) return reduce_by_shuffles(tile<32>(0, 1), value, op);
    return from_lane(group.__lanes(), scan_lanes(group, value, op), 31 - __clz(group.__lanes()));
}

template <class _Group, class _Tp, class _Op>
__AW_GROUP _Tp reduce_lanes(const _Group &group, _Tp value, _Op op) {
    return reduce_by_shuffles(group, value, op);
}
#if __CUDA_ARCH__ >= 800
#define __AW_REDUX_OF(_Int, name, intrinsic)                                                       \
    template <class _Group>                                                                        \
    __AW_GROUP _Int reduce_lanes(const _Group &group, _Int value, name<_Int>) {                    \
        return intrinsic(group.__lanes(), value);                                                  \
    }
#define __AW_REDUX(name, intrinsic)                                                                \
    __AW_REDUX_OF(int, name, intrinsic) __AW_REDUX_OF(unsigned, name, intrinsic)
__AW_REDUX(plus, __reduce_add_sync)
__AW_REDUX(less, __reduce_min_sync)
__AW_REDUX(greater, __reduce_max_sync)
__AW_REDUX(bit_and, __reduce_and_sync)
__AW_REDUX(bit_or, __reduce_or_sync)
__AW_REDUX(bit_xor, __reduce_xor_sync)
#undef __AW_REDUX
#undef __AW_REDUX_OF
#endif

} // namespace __detail

template <class _Group, class _Tp, class _Op>
__AW_GROUP _Tp reduce(const __detail::votes<_Group> &group, _Tp value, _Op op) {
    return __detail::reduce_lanes(static_cast<const _Group &>(group), value, op);
}

template <unsigned _Size, class _Tp, class _Op>
__AW_GROUP _Tp reduce(const __detail::tile<_Size, false> &, _Tp value, _Op op) {
    return __detail::exchange<_Size / 32>(
        __detail::lane() == 0, reduce(__detail::tile<32>(0, 1), value, op),
        [&](const _Tp *slots) { return __detail::fold(slots, _Size / 32, op); });
}

template <class _Group, class _Shared, class _Tp, class _Op>
__AW_GROUP void reduce_update_async(const _Group &group, _Shared &&atomic, _Tp value, _Op op) {
    value = reduce(group, value, op);
    if (group.thread_rank() == 0) __detail::update(atomic, value, op);
}

template <class _Group, class _Shared, class _Tp, class _Op>
__AW_GROUP auto reduce_store_async(const _Group &group, _Shared &&atomic, _Tp value, _Op op)
    -> decltype(atomic.store(value)) {
    value = reduce(group, value, op);
    if (group.thread_rank() == 0) atomic.store(value);
}

template <class _Group, class _Result, class _Tp, class _Op>
__AW_GROUP void reduce_store_async(const _Group &group, _Result *result, _Tp value, _Op op) {
    value = reduce(group, value, op);
    if (group.thread_rank() == 0) *result = value;
}

} // namespace cooperative_groups
#endif

#endif
