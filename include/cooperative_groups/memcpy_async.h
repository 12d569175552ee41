// Copies that a group shares out among its threads.
#ifndef _COOPERATIVE_GROUPS_MEMCPY_ASYNC_H_
#define _COOPERATIVE_GROUPS_MEMCPY_ASYNC_H_

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header
#include <cooperative_groups.h>
#include <cuda_pipeline_primitives.h>

namespace cooperative_groups {
namespace __detail {

template <size_t _Bytes, class _Group>
__AW_GROUP void copy_pieces(const _Group &group, char *to, const char *from, size_t size) {
    const bool in_background = _Bytes >= 4 && __isShared(to) && __isGlobal(from);
    for (size_t at = group.thread_rank() * _Bytes; at < size; at += group.size() * _Bytes) {
        if (in_background)
            __pipeline_memcpy_async(to + at, from + at, _Bytes);
        else
            __aw_pipeline::copy_now<_Bytes>(to + at, from + at);
    }
}

} // namespace __detail

// The size is in bytes.
template <class _Group, class _Tp, class _Size>
__AW_GROUP void memcpy_async(const _Group &group, _Tp *to, const _Tp *from, const _Size &size) {
    const size_t bytes = size, spread = (size_t)to | (size_t)from | bytes;
    if (spread % 16 == 0)
        __detail::copy_pieces<16>(group, (char *)to, (const char *)from, bytes);
    else if (spread % 4 == 0)
        __detail::copy_pieces<4>(group, (char *)to, (const char *)from, bytes);
    else
        __detail::copy_pieces<1>(group, (char *)to, (const char *)from, bytes);
    __pipeline_commit();
}

// The sizes are in elements.
template <class _Group, class _Tp, class _ToSize, class _FromSize>
__AW_GROUP void memcpy_async(const _Group &group, _Tp *to, const _ToSize &to_size, const _Tp *from,
                             const _FromSize &from_size) {
    const size_t room = to_size, count = from_size;
    cooperative_groups::memcpy_async(group, to, from, (room < count ? room : count) * sizeof(_Tp));
}

template <unsigned _Pending, class _Group> __AW_GROUP void wait_prior(const _Group &group) {
    __pipeline_wait_prior(_Pending);
    group.sync();
}
template <class _Group> __AW_GROUP void wait(const _Group &group) { wait_prior<0>(group); }

} // namespace cooperative_groups
#endif

#endif
