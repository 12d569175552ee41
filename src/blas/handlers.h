// The handler of each row of anywarp/blas/routines.h.
#ifndef ANYWARP_BLAS_HANDLERS_H
#define ANYWARP_BLAS_HANDLERS_H

#include "blas/call.h"

#define HANDLER_OF_ROW(X, types, name, ...) X(name)
#define DECLARE(name) Handler blas_##name;
ANYWARP_BLAS_LEVEL_2(HANDLER_OF_ROW, DECLARE)
ANYWARP_BLAS_LEVEL_3(HANDLER_OF_ROW, DECLARE)
ANYWARP_BLAS_WITH_OUTPUT(HANDLER_OF_ROW, DECLARE)
ANYWARP_BLAS_FACTORISATIONS(HANDLER_OF_ROW, DECLARE)
#undef DECLARE
Handler blas_axpy, blas_copy, blas_swap, blas_scal, blas_rot, blas_rotm, blas_rotg, blas_rotmg;
Handler blas_geam, blas_dgmm, blas_syrkx, blas_herkx, blas_GemmEx, blas_gemmEx;

// A handler takes batches and types from the call, so these rows need none of their own.
#define blas_gemm3m blas_gemm
#define blas_gemmBatched blas_gemm
#define blas_gemm3mBatched blas_gemm
#define blas_gemmStridedBatched blas_gemm
#define blas_gemm3mStridedBatched blas_gemm
#define blas_GemmBatchedEx blas_GemmEx
#define blas_GemmStridedBatchedEx blas_GemmEx
#define blas_gemvBatched blas_gemv
#define blas_gemvStridedBatched blas_gemv
#define blas_trsmBatched blas_trsm
#define blas_AxpyEx blas_axpy
#define blas_ScalEx blas_scal
#define blas_CopyEx blas_copy
#define blas_SwapEx blas_swap
#define blas_RotEx blas_rot
#define blas_RotmEx blas_rotm
#define blas_DotEx blas_dot
#define blas_DotcEx blas_dotc
#define blas_AsumEx blas_asum
#define blas_Nrm2Ex blas_nrm2
#define blas_IamaxEx blas_amax
#define blas_IaminEx blas_amin

#endif
