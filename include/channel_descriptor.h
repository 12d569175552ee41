// cudaCreateChannelDesc<T>(): the channel format of a C++ type.
#ifndef __CHANNEL_DESCRIPTOR_H__
#define __CHANNEL_DESCRIPTOR_H__

#include "driver_types.h"

#ifdef __cplusplus
inline cudaChannelFormatDesc __anywarp_channels(int count, int bits, cudaChannelFormatKind kind) {
    cudaChannelFormatDesc desc = {bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                  count > 3 ? bits : 0, kind};
    return desc;
}

template <class T> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    return __anywarp_channels(0, 0, cudaChannelFormatKindNone);
}

#define __ANYWARP_CHANNELS(Type, count, kind)                                                      \
    template <> inline cudaChannelFormatDesc cudaCreateChannelDesc<Type>() {                       \
        return __anywarp_channels(count, (int)sizeof(Type) * 8 / count,                            \
                                  cudaChannelFormatKind##kind);                                    \
    }
#define __ANYWARP_CHANNEL_FAMILY(Scalar, vector, kind)                                             \
    __ANYWARP_CHANNELS(Scalar, 1, kind)                                                            \
    __ANYWARP_CHANNELS(vector##1, 1, kind)                                                         \
    __ANYWARP_CHANNELS(vector##2, 2, kind) __ANYWARP_CHANNELS(vector##4, 4, kind)
#ifdef __CHAR_UNSIGNED__
__ANYWARP_CHANNELS(char, 1, Unsigned)
#else
__ANYWARP_CHANNELS(char, 1, Signed)
#endif
__ANYWARP_CHANNEL_FAMILY(signed char, char, Signed)
__ANYWARP_CHANNEL_FAMILY(unsigned char, uchar, Unsigned)
__ANYWARP_CHANNEL_FAMILY(short, short, Signed)
__ANYWARP_CHANNEL_FAMILY(unsigned short, ushort, Unsigned)
__ANYWARP_CHANNEL_FAMILY(int, int, Signed)
__ANYWARP_CHANNEL_FAMILY(unsigned, uint, Unsigned)
__ANYWARP_CHANNEL_FAMILY(float, float, Float)
#undef __ANYWARP_CHANNEL_FAMILY
#undef __ANYWARP_CHANNELS

inline cudaChannelFormatDesc cudaCreateChannelDescHalf() {
    return __anywarp_channels(1, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf1() { return cudaCreateChannelDescHalf(); }
inline cudaChannelFormatDesc cudaCreateChannelDescHalf2() {
    return __anywarp_channels(2, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescHalf4() {
    return __anywarp_channels(4, 16, cudaChannelFormatKindFloat);
}
inline cudaChannelFormatDesc cudaCreateChannelDescNV12() {
    return __anywarp_channels(3, 8, cudaChannelFormatKindNV12);
}

// The channels of a kind that fixes them, such as the normalised and block-compressed ones.
extern "C" cudaChannelFormatDesc __anywarpChannelsOfKind(cudaChannelFormatKind kind);
template <cudaChannelFormatKind kind> inline cudaChannelFormatDesc cudaCreateChannelDesc() {
    return __anywarpChannelsOfKind(kind);
}
#endif

#endif
