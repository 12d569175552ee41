#include "blas/cpu/numbers.h"

#include <math.h>
#include <string.h>

size_t number_size(cudaDataType type) {
    switch (type) {
    case CUDA_R_8I: return 1;
    case CUDA_R_16F:
    case CUDA_R_16BF:
    case CUDA_C_8I: return 2;
    case CUDA_R_32F:
    case CUDA_R_32I: return 4;
    case CUDA_R_64F:
    case CUDA_C_32F: return 8;
    case CUDA_C_64F: return 16;
    default: return 0;
    }
}

bool is_complex(cudaDataType type) {
    return type == CUDA_C_32F || type == CUDA_C_64F || type == CUDA_C_8I;
}

cudaDataType working_type(cudaDataType type) {
    if (type == CUDA_R_64F || type == CUDA_R_32I) return CUDA_R_64F;
    if (type == CUDA_C_64F) return CUDA_C_64F;
    return is_complex(type) ? CUDA_C_32F : CUDA_R_32F;
}

bool is_working_type(cudaDataType type) { return working_type(type) == type; }

cudaDataType real_type(cudaDataType type) {
    return type == CUDA_R_64F || type == CUDA_C_64F ? CUDA_R_64F : CUDA_R_32F;
}

typedef union Bits {
    float value;
    uint32_t bits;
} Bits;

// The 16-bit conversions have no branches, so that loops over them become vector code.
static inline uint32_t choose(bool condition, uint32_t if_true, uint32_t if_false) {
    return if_false ^ ((if_true ^ if_false) & -(uint32_t)condition);
}

static inline float from_half(uint16_t half) {
    uint32_t magnitude = half & 0x7FFFU;
    uint32_t normal = (magnitude << 13) + choose(magnitude >= 0x7C00, 224U << 23, 112U << 23);
    uint32_t subnormal = (Bits){(float)(int32_t)magnitude * 0x1p-24F}.bits;
    uint32_t sign = (half & 0x8000U) << 16;
    return (Bits){.bits = sign | choose(magnitude < 0x400, subnormal, normal)}.value;
}

static inline uint16_t to_half(float value) {
    uint32_t bits = (Bits){value}.bits, magnitude = bits & 0x7FFFFFFFU;
    uint32_t normal = (magnitude - (112U << 23) + 0xFFF + (magnitude >> 13 & 1)) >> 13;
    // Adding 0.5 leaves the last place at 2^-24, so the hardware does the rounding.
    uint32_t subnormal = (Bits){fabsf(value) + 0.5F}.bits & 0x7FF;
    uint32_t half = choose(magnitude < 113U << 23, subnormal, normal);
    half = choose(magnitude >= 143U << 23, 0x7C00, half) | (bits >> 16 & 0x8000);
    return (uint16_t)choose(magnitude > 0x7F800000, 0x7FFF, half);
}

static inline float from_bfloat16(uint16_t half) {
    return (Bits){.bits = (uint32_t)half << 16}.value;
}

static inline uint16_t to_bfloat16(float value) {
    uint32_t bits = (Bits){value}.bits;
    uint32_t rounded = (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
    return (uint16_t)choose((bits & 0x7FFFFFFFU) > 0x7F800000, 0x7FFF, rounded);
}

static int32_t saturate(double value, int32_t highest) {
    return isnan(value) ? 0 : (int32_t)fmax(-1.0 - highest, fmin(rint(value), highest));
}

Complex number_load(cudaDataType type, const void *from) {
    const int8_t *bytes = from;
    switch (type) {
    case CUDA_R_8I: return bytes[0];
    case CUDA_C_8I: return bytes[0] + bytes[1] * _Complex_I;
    case CUDA_R_16F: return from_half(*(const uint16_t *)from);
    case CUDA_R_16BF: return from_bfloat16(*(const uint16_t *)from);
    case CUDA_R_32I: return *(const int32_t *)from;
    case CUDA_R_32F: return *(const float *)from;
    case CUDA_R_64F: return *(const double *)from;
    case CUDA_C_32F: return *(const float complex *)from;
    default: return *(const Complex *)from;
    }
}

void number_store(cudaDataType type, void *to, Complex value) {
    int8_t *bytes = to;
    switch (type) {
    case CUDA_C_8I:
        bytes[1] = (int8_t)saturate(cimag(value), INT8_MAX);
        __attribute__((fallthrough));
    case CUDA_R_8I: bytes[0] = (int8_t)saturate(creal(value), INT8_MAX); break;
    case CUDA_R_16F: *(uint16_t *)to = to_half((float)creal(value)); break;
    case CUDA_R_16BF: *(uint16_t *)to = to_bfloat16((float)creal(value)); break;
    case CUDA_R_32I: *(int32_t *)to = saturate(creal(value), INT32_MAX); break;
    case CUDA_R_32F: *(float *)to = (float)creal(value); break;
    case CUDA_R_64F: *(double *)to = creal(value); break;
    case CUDA_C_32F: *(float complex *)to = (float complex)value; break;
    default: *(Complex *)to = value; break;
    }
}

Number number_of(cudaDataType type, Complex value) {
    Number number = {.z = 0};
    number_store(type, &number, value);
    return number;
}

View view_vector(const void *data, cudaDataType type, int64_t length, int64_t step) {
    View vector = {(void *)data, type, step};
    return step < 0 ? view_from(vector, 1 - length, 0) : vector;
}

void *view_blas_vector(View vector, int64_t length) {
    return view_from(vector, vector.row_step < 0 ? length - 1 : 0, 0).data;
}

static View advanced(View view, int64_t elements) {
    if (view.data) view.data = (char *)view.data + elements * (int64_t)number_size(view.type);
    return view;
}

View view_member(View batch, int64_t member) {
    if (!batch.indirect) return advanced(batch, member * batch.batch_step);
    if (batch.data) batch.data = ((void **)batch.data)[member];
    batch.indirect = false;
    return batch;
}

View view_from(View matrix, int64_t row, int64_t column) {
    return advanced(matrix, row * matrix.row_step + column * matrix.column_step);
}

View view_transposed(View matrix) {
    int64_t row_step = matrix.row_step;
    matrix.row_step = matrix.column_step;
    matrix.column_step = row_step;
    return matrix;
}

#define CONVERT(To, From, expression)                                                              \
    do {                                                                                           \
        To *output = to.data;                                                                      \
        const From *input = from.data;                                                             \
        if (to.row_step == 1 && from.row_step == 1)                                                \
            for (int64_t i = 0; i < count; i++) output[i] = expression(input[i]);                  \
        else                                                                                       \
            for (int64_t i = 0; i < count; i++)                                                    \
                output[i * to.row_step] = expression(input[i * from.row_step]);                    \
    } while (0)

static void copy_column(View to, View from, int64_t count) {
    size_t size = number_size(to.type);
    if (to.row_step == 1 && from.row_step == 1)
        memmove(to.data, from.data, (size_t)count * size);
    else if (size == 1)
        CONVERT(uint8_t, uint8_t, );
    else if (size == 2)
        CONVERT(uint16_t, uint16_t, );
    else if (size == 4)
        CONVERT(uint32_t, uint32_t, );
    else if (size == 8)
        CONVERT(uint64_t, uint64_t, );
    else
        CONVERT(Complex, Complex, );
}

#define PAIR(to_type, from_type) ((to_type) << 8 | (from_type))

VECTORISED static void convert_column(View to, View from, int64_t count) {
    switch (PAIR(to.type, from.type)) {
    case PAIR(CUDA_R_32F, CUDA_R_16F): CONVERT(float, uint16_t, from_half); break;
    case PAIR(CUDA_R_32F, CUDA_R_16BF): CONVERT(float, uint16_t, from_bfloat16); break;
    case PAIR(CUDA_R_32F, CUDA_R_8I): CONVERT(float, int8_t, (float)); break;
    case PAIR(CUDA_R_64F, CUDA_R_8I): CONVERT(double, int8_t, (double)); break;
    case PAIR(CUDA_R_16F, CUDA_R_32F): CONVERT(uint16_t, float, to_half); break;
    case PAIR(CUDA_R_16BF, CUDA_R_32F): CONVERT(uint16_t, float, to_bfloat16); break;
    default:
        for (int64_t i = 0; i < count; i++)
            number_store(to.type, view_from(to, i, 0).data,
                         number_load(from.type, view_from(from, i, 0).data));
    }
}

void view_copy(View to, View from, int64_t rows, int64_t columns) {
    for (int64_t j = 0; j < columns; j++)
        (to.type == from.type ? copy_column : convert_column)(view_from(to, 0, j),
                                                              view_from(from, 0, j), rows);
}
