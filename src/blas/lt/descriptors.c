// cuBLASLt's handle, and its descriptors with their attributes.
#include "blas/lt/descriptors.h"

#include <stdlib.h>
#include <string.h>

#include "base/arena.h"

VendorLibrary nvidia_cublas_lt = {"cuBLASLt",
                                  {"libcublasLt.so.13", "libcublasLt.so.12", "libcublasLt.so.11"}};

cublasStatus_t cublasLtCreate(cublasLtHandle_t *handle) {
    if (!library_enter_context()) return CUBLAS_STATUS_NOT_INITIALIZED;
    FORWARD_LT(cublasLtCreate, handle);
    return cublasCreate_v2((cublasHandle_t *)handle);
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
    FORWARD_LT(cublasLtDestroy, handle);
    return cublasDestroy_v2((cublasHandle_t)handle);
}

size_t cublasLtGetVersion(void) {
    FORWARD_ON_GPU(&nvidia_cublas_lt, 0, cublasLtGetVersion, );
    return CUBLAS_VERSION;
}

size_t cublasLtGetCudartVersion(void) { return cublasGetCudartVersion(); }
const char *cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
const char *cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }

cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int *value) {
    return cublasGetProperty(type, value);
}

// Where an attribute is kept. Tables are indexed by the attribute; a size of 0 is a gap.
typedef struct Field {
    uint8_t offset, size;
} Field;
#define FIELD(Type, field) {offsetof(Type, field), sizeof((Type){0}.field)}

#define OF(attribute, field) [CUBLASLT_MATRIX_LAYOUT_##attribute] = FIELD(Layout, field)
static const Field Layout_fields[] = {
    OF(TYPE, type),
    OF(ORDER, order),
    OF(ROWS, rows),
    OF(COLS, columns),
    OF(LD, ld),
    OF(BATCH_COUNT, batch_count),
    OF(STRIDED_BATCH_OFFSET, batch_stride),
    OF(PLANE_OFFSET, plane_offset),
    OF(BATCH_MODE, batch_mode),
};
#undef OF

#define OF(attribute, field) [CUBLASLT_MATMUL_DESC_##attribute] = FIELD(Matmul, field)
static const Field Matmul_fields[] = {
    OF(COMPUTE_TYPE, compute_type),
    OF(SCALE_TYPE, scale_type),
    OF(POINTER_MODE, pointer_mode),
    OF(TRANSA, transa),
    OF(TRANSB, transb),
    OF(TRANSC, transc),
    OF(FILL_MODE, fill_mode),
    OF(EPILOGUE, epilogue),
    OF(BIAS_POINTER, bias),
    OF(BIAS_BATCH_STRIDE, bias_stride),
    OF(BIAS_DATA_TYPE, bias_type),
    OF(EPILOGUE_AUX_POINTER, aux),
    OF(EPILOGUE_AUX_LD, aux_ld),
    OF(EPILOGUE_AUX_BATCH_STRIDE, aux_stride),
    OF(EPILOGUE_AUX_DATA_TYPE, aux_type),
    OF(ALPHA_VECTOR_BATCH_STRIDE, alpha_stride),
    OF(SM_COUNT_TARGET, sm_count_target),
    OF(FAST_ACCUM, fast_accumulation),
    OF(A_SCALE_POINTER, scales[0]),
    OF(B_SCALE_POINTER, scales[1]),
    OF(C_SCALE_POINTER, scales[2]),
    OF(D_SCALE_POINTER, scales[3]),
    OF(AMAX_D_POINTER, scales[4]),
    OF(EPILOGUE_AUX_SCALE_POINTER, scales[5]),
    OF(EPILOGUE_AUX_AMAX_POINTER, scales[6]),
    OF(D_OUT_SCALE_POINTER, scales[7]),
    OF(A_SCALE_MODE, scale_modes[0]),
    OF(B_SCALE_MODE, scale_modes[1]),
    OF(C_SCALE_MODE, scale_modes[2]),
    OF(D_SCALE_MODE, scale_modes[3]),
    OF(EPILOGUE_AUX_SCALE_MODE, scale_modes[4]),
    OF(D_OUT_SCALE_MODE, scale_modes[5]),
};
#undef OF

#define OF(attribute, field) [CUBLASLT_MATRIX_TRANSFORM_DESC_##attribute] = FIELD(Transform, field)
static const Field Transform_fields[] = {
    OF(SCALE_TYPE, scale_type),
    OF(POINTER_MODE, pointer_mode),
    OF(TRANSA, transa),
    OF(TRANSB, transb),
};
#undef OF

#define OF(attribute, field) [CUBLASLT_MATMUL_PREF_##attribute] = FIELD(Preference, field)
static const Field Preference_fields[] = {
    OF(SEARCH_MODE, search_mode),
    OF(MAX_WORKSPACE_BYTES, workspace_bytes),
    OF(REDUCTION_SCHEME_MASK, reduction_mask),
    OF(MIN_ALIGNMENT_A_BYTES, alignments[0]),
    OF(MIN_ALIGNMENT_B_BYTES, alignments[1]),
    OF(MIN_ALIGNMENT_C_BYTES, alignments[2]),
    OF(MIN_ALIGNMENT_D_BYTES, alignments[3]),
    OF(MAX_WAVES_COUNT, waves),
    OF(IMPL_MASK, implementation_mask),
};
#undef OF

#define OF(attribute, field) [CUBLASLT_ALGO_CONFIG_##attribute] = FIELD(Algorithm, field)
static const Field Algorithm_fields[] = {
    OF(ID, id),
    OF(TILE_ID, tile),
    OF(SPLITK_NUM, split_k),
    OF(REDUCTION_SCHEME, reduction),
    OF(CTA_SWIZZLING, swizzling),
    OF(CUSTOM_OPTION, custom_option),
    OF(STAGES_ID, stages),
    OF(INNER_SHAPE_ID, inner_shape),
    OF(CLUSTER_SHAPE_ID, cluster_shape),
};
#undef OF

static cublasStatus_t check_access(const char *function, Field field, const void *object,
                                   const void *value, size_t size) {
    REQUIRE(function, object && value, "an argument is null");
    REQUIRE(function, field.size, "there is no such attribute");
    REQUIRE(function, size == field.size, "the attribute has %d bytes, not %zu", field.size, size);
    return CUBLAS_STATUS_SUCCESS;
}

#define FIELD_AT(fields, index) ((size_t)(index) < COUNT_OF(fields) ? (fields)[index] : (Field){0})
#define ACCESSORS(name, Type, Pointer, ReadPointer, Attribute)                                     \
    _Static_assert(sizeof(Type) <= sizeof *(Pointer)0, "programs allocate the opaque type");       \
    cublasStatus_t name##SetAttribute(Pointer object, Attribute attribute, const void *value,      \
                                      size_t size) {                                               \
        FORWARD_LT(name##SetAttribute, object, attribute, value, size);                            \
        Field field = FIELD_AT(Type##_fields, attribute);                                          \
        cublasStatus_t status = check_access(__func__, field, object, value, size);                \
        if (!status) memcpy((char *)object + field.offset, value, size);                           \
        return status;                                                                             \
    }                                                                                              \
    cublasStatus_t name##GetAttribute(ReadPointer object, Attribute attribute, void *value,        \
                                      size_t size, size_t *written) {                              \
        FORWARD_LT(name##GetAttribute, object, attribute, value, size, written);                   \
        Field field = FIELD_AT(Type##_fields, attribute);                                          \
        if (written) *written = field.size;                                                        \
        if (written && field.size && size == 0) return CUBLAS_STATUS_SUCCESS;                      \
        cublasStatus_t status = check_access(__func__, field, object, value, size);                \
        if (!status) memcpy(value, (const char *)object + field.offset, size);                     \
        return status;                                                                             \
    }

// PARAMETERS and ARGUMENTS are in brackets, and start with a comma unless they are empty.
#define UNWRAP(...) __VA_ARGS__
#define DESCRIPTOR_FUNCTIONS(name, Type, Attribute, PARAMETERS, ARGUMENTS, ...)                    \
    ACCESSORS(name, Type, name##_t, name##_t, Attribute)                                           \
    cublasStatus_t name##Init_internal(name##_t object, size_t size UNWRAP PARAMETERS) {           \
        FORWARD_LT(name##Init_internal, object, size UNWRAP ARGUMENTS);                            \
        if (!object) return CUBLAS_STATUS_INVALID_VALUE;                                           \
        if (size < sizeof(Type)) return CUBLAS_STATUS_ALLOC_FAILED;                                \
        *(Type *)object = (Type){__VA_ARGS__};                                                     \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }                                                                                              \
    cublasStatus_t name##Create(name##_t *object UNWRAP PARAMETERS) {                              \
        FORWARD_LT(name##Create, object UNWRAP ARGUMENTS);                                         \
        if (!object) return CUBLAS_STATUS_INVALID_VALUE;                                           \
        if (!(*object = calloc(1, sizeof **object))) return CUBLAS_STATUS_ALLOC_FAILED;            \
        return name##Init_internal(*object, sizeof **object UNWRAP ARGUMENTS);                     \
    }                                                                                              \
    cublasStatus_t name##Destroy(name##_t object) {                                                \
        FORWARD_LT(name##Destroy, object);                                                         \
        free(object);                                                                              \
        return CUBLAS_STATUS_SUCCESS;                                                              \
    }

DESCRIPTOR_FUNCTIONS(cublasLtMatrixLayout, Layout, cublasLtMatrixLayoutAttribute_t,
                     (, cudaDataType type, uint64_t rows, uint64_t columns, int64_t ld),
                     (, type, rows, columns, ld), .type = type, .rows = (int64_t)rows,
                     .columns = (int64_t)columns, .ld = ld, .batch_count = 1)
DESCRIPTOR_FUNCTIONS(cublasLtMatmulDesc, Matmul, cublasLtMatmulDescAttributes_t,
                     (, cublasComputeType_t compute_type, cudaDataType scale_type),
                     (, compute_type, scale_type), compute_type, scale_type, DEFAULT_TYPE,
                     DEFAULT_TYPE, .fill_mode = CUBLAS_FILL_MODE_FULL,
                     .epilogue = CUBLASLT_EPILOGUE_DEFAULT)
DESCRIPTOR_FUNCTIONS(cublasLtMatrixTransformDesc, Transform,
                     cublasLtMatrixTransformDescAttributes_t, (, cudaDataType scale_type),
                     (, scale_type), scale_type)
DESCRIPTOR_FUNCTIONS(cublasLtMatmulPreference, Preference, cublasLtMatmulPreferenceAttributes_t, (),
                     (), .implementation_mask = UINT64_MAX,
                     .reduction_mask = CUBLASLT_REDUCTION_SCHEME_MASK,
                     .alignments = {256, 256, 256, 256})
ACCESSORS(cublasLtMatmulAlgoConfig, Algorithm, cublasLtMatmulAlgo_t *, const cublasLtMatmulAlgo_t *,
          cublasLtMatmulAlgoConfigAttributes_t)
