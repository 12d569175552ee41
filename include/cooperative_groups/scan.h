// Prefix scans over tiles and coalesced groups.
#ifndef _COOPERATIVE_GROUPS_SCAN_H_
#define _COOPERATIVE_GROUPS_SCAN_H_

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header
#include <anywarp/groups/operators.h>

namespace cooperative_groups {
namespace __detail {

template <class _Tp> struct scans {
    _Tp inclusive, exclusive; // the first thread's exclusive scan is meaningless
};

template <class _Group, class _Tp, class _Op>
__AW_GROUP scans<_Tp> scan(const votes<_Group> &lanes, _Tp value, _Op &op) {
    const _Group &group = static_cast<const _Group &>(lanes);
    value = scan_lanes(group, value, op);
    return {value, group.shfl_up(value, 1)};
}

template <unsigned _Size, class _Tp, class _Op>
__AW_GROUP scans<_Tp> scan(const tile<_Size, false> &group, _Tp value, _Op &op) {
    const unsigned warp = group.thread_rank() / 32;
    const scans<_Tp> own = scan(tile<32>(0, 1), value, op);
    const _Tp before = exchange<_Size / 32>(
        lane() == 31, own.inclusive, [&](const _Tp *slots) { return fold(slots, warp, op); });
    if (warp == 0) return own;
    return {op(before, own.inclusive), lane() == 0 ? before : _Tp(op(before, own.exclusive))};
}

// Adds the group's total to the atomic, and starts the scans from what it held.
template <class _Group, class _Shared, class _Tp, class _Op>
__AW_GROUP scans<_Tp> scan_update(const _Group &group, _Shared &atomic, _Tp value, _Op &op) {
    const scans<_Tp> own = scan(group, value, op);
    if (group.thread_rank() == group.size() - 1) value = update(atomic, own.inclusive, op);
    const _Tp before = group.shfl(value, group.size() - 1);
    return {op(before, own.inclusive),
            group.thread_rank() == 0 ? before : _Tp(op(before, own.exclusive))};
}

} // namespace __detail

template <class _Group, class _Tp, class _Op = plus<_Tp>>
__AW_GROUP _Tp inclusive_scan(const _Group &group, _Tp value, _Op op = {}) {
    return __detail::scan(group, value, op).inclusive;
}

template <class _Group, class _Tp, class _Op = plus<_Tp>>
__AW_GROUP _Tp exclusive_scan(const _Group &group, _Tp value, _Op op = {}) {
    value = __detail::scan(group, value, op).exclusive;
    return group.thread_rank() == 0 ? _Tp{} : value;
}

template <class _Group, class _Shared, class _Tp, class _Op = plus<_Tp>>
__AW_GROUP _Tp inclusive_scan_update(const _Group &group, _Shared &&atomic, _Tp value,
                                     _Op op = {}) {
    return __detail::scan_update(group, atomic, value, op).inclusive;
}

template <class _Group, class _Shared, class _Tp, class _Op = plus<_Tp>>
__AW_GROUP _Tp exclusive_scan_update(const _Group &group, _Shared &&atomic, _Tp value,
                                     _Op op = {}) {
    return __detail::scan_update(group, atomic, value, op).exclusive;
}

} // namespace cooperative_groups
#endif

#endif
