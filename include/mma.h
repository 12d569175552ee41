// Warp matrix functions: nvcuda::wmma. Each is one wmma instruction.
#ifndef ANYWARP_MMA_H
#define ANYWARP_MMA_H

#if defined(__cplusplus) && defined(__CUDACC__)

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#define ANYWARP_WMMA static __device__ __inline__ __attribute__((always_inline, nodebug))

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

namespace detail {

// How elements are kept: `packed` of them in each `storage`.
template <class Storage, int Packed> struct kept_in {
    typedef Storage storage;
    enum { packed = Packed };
    ANYWARP_WMMA Storage repeat(Storage value) {
        const unsigned mask = (1U << 32 / Packed) - 1;
        return Storage((value & mask) * (~0U / mask));
    }
};
template <class Storage> struct kept_in<Storage, 1> {
    typedef Storage storage;
    enum { packed = 1 };
    ANYWARP_WMMA Storage repeat(Storage value) { return value; }
};
template <class T> struct element : kept_in<T, 1> {};
template <> struct element<precision::tf32> : kept_in<float, 1> {};
template <> struct element<experimental::precision::u4> : kept_in<unsigned, 8> {};
template <> struct element<experimental::precision::s4> : kept_in<int, 8> {};
template <> struct element<experimental::precision::b1> : kept_in<unsigned, 32> {};

// How many elements a thread holds. A factor of halves always takes 16, by repeating them.
template <class T, int Elements> struct factor_share {
    enum { count = Elements / 32 };
};
template <int Elements> struct factor_share<__half, Elements> {
    enum { count = 16 };
};
template <class Use, int M, int N, int K, class T> struct share {
    enum { count = M * N / 32 };
};
template <int M, int N, int K, class T>
struct share<matrix_a, M, N, K, T> : factor_share<T, M * K> {};
template <int M, int N, int K, class T>
struct share<matrix_b, M, N, K, T> : factor_share<T, K * N> {};

// The compiler's numbers for one layout, and for the layouts of A and B together.
template <class Layout> struct layout;
template <> struct layout<row_major> {
    enum { code = 0 };
};
template <> struct layout<col_major> {
    enum { code = 1 };
};
template <class A, class B> struct layouts {
    enum { code = 2 * layout<A>::code + layout<B>::code };
};

// What saturation meant for floating-point sums, until the instruction lost it after CUDA 10.
template <class T> ANYWARP_WMMA T finite(T x, T largest) {
    return x != x ? T(0)
                  : __builtin_elementwise_min(__builtin_elementwise_max(x, -largest), largest);
}
ANYWARP_WMMA void saturate(int &) {}
ANYWARP_WMMA void saturate(double &x) { x = finite(x, __DBL_MAX__); }
ANYWARP_WMMA void saturate(float &x) { x = finite(x, __FLT_MAX__); }
ANYWARP_WMMA void saturate(__half &x) { x = __float2half(finite(__half2float(x), 65504.0F)); }

} // namespace detail

template <class Use, int M, int N, int K, class T, class Layout = void> struct fragment {
    typedef T element_type;
    typedef typename detail::element<T>::storage storage_element_type;
    enum {
        num_elements = detail::share<Use, M, N, K, T>::count,
        num_storage_elements = num_elements / int(detail::element<T>::packed)
    };
    alignas(4) alignas(storage_element_type) storage_element_type x[num_storage_elements];
};

template <class Use, int M, int N, int K, class T, class Layout>
ANYWARP_WMMA void fill_fragment(fragment<Use, M, N, K, T, Layout> &f,
                                const typename detail::element<T>::storage &value) {
    for (int i = 0; i < f.num_storage_elements; i++) f.x[i] = detail::element<T>::repeat(value);
}

ANYWARP_WMMA float __float_to_tf32(float x) {
    unsigned bits;
    asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(x));
    return __builtin_bit_cast(float, bits);
}

// The built-in functions take arrays of `Word`, the type of the instruction's registers.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define ANYWARP_WORDS(Word, pointer) reinterpret_cast<Word *>(pointer)

#define ANYWARP_FACTOR(Use, M, N, K, T, InMemory, Word, load)                                      \
    template <class Layout>                                                                        \
    ANYWARP_WMMA void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &f, const InMemory *from, \
                                       unsigned stride) {                                          \
        load(ANYWARP_WORDS(Word, f.x), ANYWARP_WORDS(const Word, from), stride,                    \
             detail::layout<Layout>::code);                                                        \
    }
#define ANYWARP_FACTORS(M, N, K, T, InMemory, Word, prefix, suffix)                                \
    ANYWARP_FACTOR(matrix_a, M, N, K, T, InMemory, Word, prefix##_m##M##n##N##k##K##_ld_a##suffix) \
    ANYWARP_FACTOR(matrix_b, M, N, K, T, InMemory, Word, prefix##_m##M##n##N##k##K##_ld_b##suffix)

#define ANYWARP_SUM(M, N, K, T, Word, load, store)                                                 \
    ANYWARP_WMMA void load_matrix_sync(fragment<accumulator, M, N, K, T> &f, const T *from,        \
                                       unsigned stride, layout_t layout) {                         \
        if (layout == mem_row_major)                                                               \
            load(ANYWARP_WORDS(Word, f.x), ANYWARP_WORDS(const Word, from), stride, 0);            \
        else                                                                                       \
            load(ANYWARP_WORDS(Word, f.x), ANYWARP_WORDS(const Word, from), stride, 1);            \
    }                                                                                              \
    ANYWARP_WMMA void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &f,         \
                                        unsigned stride, layout_t layout) {                        \
        Word *words = ANYWARP_WORDS(Word, const_cast<T *>(f.x));                                   \
        if (layout == mem_row_major)                                                               \
            store(ANYWARP_WORDS(Word, to), words, stride, 0);                                      \
        else                                                                                       \
            store(ANYWARP_WORDS(Word, to), words, stride, 1);                                      \
    }

// `Saturates` says whether the instruction has .satfinite, as the integer ones do.
#define ANYWARP_PRODUCT(M, N, K, T, Word, D, DWord, C, CWord, Saturates, multiply)                 \
    template <class LayoutA, class LayoutB>                                                        \
    ANYWARP_WMMA void mma_sync(                                                                    \
        fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a,    \
        const fragment<matrix_b, M, N, K, T, LayoutB> &b,                                          \
        const fragment<accumulator, M, N, K, C> &c, bool saturate = false) {                       \
        const int layouts = detail::layouts<LayoutA, LayoutB>::code;                               \
        const Word *left = ANYWARP_WORDS(const Word, a.x),                                         \
                   *right = ANYWARP_WORDS(const Word, b.x);                                        \
        const CWord *addend = ANYWARP_WORDS(const CWord, c.x);                                     \
        if (Saturates && saturate)                                                                 \
            multiply(ANYWARP_WORDS(DWord, d.x), left, right, addend, layouts, Saturates);          \
        else                                                                                       \
            multiply(ANYWARP_WORDS(DWord, d.x), left, right, addend, layouts, 0);                  \
        for (int i = 0; saturate && i < d.num_elements; i++) detail::saturate(d.x[i]);             \
    }

#define ANYWARP_INTEGERS(M, N, K, T, InMemory, type)                                               \
    ANYWARP_FACTORS(M, N, K, T, InMemory, int, __imma, _##type)                                    \
    ANYWARP_PRODUCT(M, N, K, T, int, int, int, int, int, 1, __imma_m##M##n##N##k##K##_mma_##type)

#define ANYWARP_SHAPE(M, N, shape)                                                                 \
    ANYWARP_FACTORS(M, N, 16, __half, __half, int, __hmma, )                                       \
    ANYWARP_FACTORS(M, N, 16, __nv_bfloat16, __nv_bfloat16, int, __mma_bf16, )                     \
    ANYWARP_SUM(M, N, 16, __half, int, __hmma_##shape##_ld_c_f16, __hmma_##shape##_st_c_f16)       \
    ANYWARP_SUM(M, N, 16, float, float, __hmma_##shape##_ld_c_f32, __hmma_##shape##_st_c_f32)      \
    ANYWARP_SUM(M, N, 16, int, int, __imma_##shape##_ld_c, __imma_##shape##_st_c_i32)              \
    ANYWARP_PRODUCT(M, N, 16, __half, int, __half, int, __half, int, 0,                            \
                    __hmma_##shape##_mma_f16f16)                                                   \
    ANYWARP_PRODUCT(M, N, 16, __half, int, __half, int, float, float, 0,                           \
                    __hmma_##shape##_mma_f16f32)                                                   \
    ANYWARP_PRODUCT(M, N, 16, __half, int, float, float, __half, int, 0,                           \
                    __hmma_##shape##_mma_f32f16)                                                   \
    ANYWARP_PRODUCT(M, N, 16, __half, int, float, float, float, float, 0,                          \
                    __hmma_##shape##_mma_f32f32)                                                   \
    ANYWARP_PRODUCT(M, N, 16, __nv_bfloat16, int, float, float, float, float, 0,                   \
                    __mma_bf16_##shape##_mma_f32)                                                  \
    ANYWARP_INTEGERS(M, N, 16, signed char, signed char, s8)                                       \
    ANYWARP_INTEGERS(M, N, 16, unsigned char, unsigned char, u8)
// NOLINTEND(bugprone-macro-parentheses)

ANYWARP_SHAPE(16, 16, m16n16k16)
ANYWARP_SHAPE(32, 8, m32n8k16)
ANYWARP_SHAPE(8, 32, m8n32k16)

ANYWARP_FACTORS(16, 16, 8, precision::tf32, float, int, __mma_tf32, )
ANYWARP_SUM(16, 16, 8, float, float, __mma_tf32_m16n16k8_ld_c, __mma_m16n16k8_st_c_f32)
ANYWARP_PRODUCT(16, 16, 8, precision::tf32, int, float, float, float, float, 0,
                __mma_tf32_m16n16k8_mma_f32)

ANYWARP_FACTORS(8, 8, 4, double, double, double, __dmma, )
ANYWARP_SUM(8, 8, 4, double, double, __dmma_m8n8k4_ld_c, __dmma_m8n8k4_st_c_f64)
ANYWARP_PRODUCT(8, 8, 4, double, double, double, double, double, double, 0, __dmma_m8n8k4_mma_f64)

ANYWARP_INTEGERS(8, 8, 32, experimental::precision::s4, void, s4)
ANYWARP_INTEGERS(8, 8, 32, experimental::precision::u4, void, u4)
ANYWARP_SUM(8, 8, 32, int, int, __imma_m8n8k32_ld_c, __imma_m8n8k32_st_c_i32)

ANYWARP_FACTORS(8, 8, 128, experimental::precision::b1, void, int, __bmma, _b1)
ANYWARP_SUM(8, 8, 128, int, int, __bmma_m8n8k128_ld_c, __bmma_m8n8k128_st_c_i32)

// In PTX, since the built-in function for AND is refused below sm_80 even where it is not reached.
ANYWARP_WMMA void
bmma_sync(fragment<accumulator, 8, 8, 128, int> &d,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &b,
          const fragment<accumulator, 8, 8, 128, int> &c,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
#define ANYWARP_BITS(name)                                                                         \
    asm volatile("wmma.mma." name ".popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32 "             \
                 "{%0, %1}, {%2}, {%3}, {%4, %5};"                                                 \
                 : "=r"(d.x[0]), "=r"(d.x[1])                                                      \
                 : "r"(a.x[0]), "r"(b.x[0]), "r"(c.x[0]), "r"(c.x[1]))
    if (operation == experimental::bmmaBitOpAND)
        ANYWARP_BITS("and");
    else
        ANYWARP_BITS("xor");
}

} // namespace wmma
} // namespace nvcuda

#undef ANYWARP_WMMA
#undef ANYWARP_WORDS
#undef ANYWARP_FACTOR
#undef ANYWARP_FACTORS
#undef ANYWARP_SUM
#undef ANYWARP_PRODUCT
#undef ANYWARP_INTEGERS
#undef ANYWARP_SHAPE
#undef ANYWARP_BITS

#endif
#endif
