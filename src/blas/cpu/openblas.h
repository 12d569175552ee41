// OpenBLAS with 64-bit integers, opened on first use so that the GPU path never needs it.
//
// It runs on one thread. Large problems are split over our own workers, so one pool has the cores.
#ifndef ANYWARP_BLAS_CPU_OPENBLAS_H
#define ANYWARP_BLAS_CPU_OPENBLAS_H

#include "anywarp/blas/routines.h"
#include "blas/cpu/numbers.h"

// clang-format off
#define FORTRAN_NAME_OF_ROW(X, types, name, ...) X(name)
#define FORTRAN_ROUTINES(X)                                                                        \
    ANYWARP_BLAS_LEVEL_2(FORTRAN_NAME_OF_ROW, X)                                                   \
    ANYWARP_BLAS_LEVEL_3(FORTRAN_NAME_OF_ROW, X)                                                   \
    X(axpy) X(scal) X(swap) X(rot) X(rotg) X(rotm) X(rotmg) X(dot) X(dotu) X(dotc) X(asum) X(nrm2) \
    X(amax) X(amin) X(trmm) X(getrf) X(geqrf) X(gels)
// clang-format on

#define FORTRAN_ENUMERATOR(name) FORTRAN_##name,
typedef enum Fortran { FORTRAN_ROUTINES(FORTRAN_ENUMERATOR) FORTRAN_COUNT } Fortran;

// False, after telling the user what to install, if there is none.
bool openblas_open(void);

// The routine in a working type.
void *openblas_function(Fortran routine, cudaDataType type);

// Every argument of a Fortran routine is a pointer, and C lets a callee ignore extra ones.
typedef const void *FortranArguments[14];
void openblas_call(Fortran routine, cudaDataType type, const FortranArguments arguments);
#define OPENBLAS(name, type, ...)                                                                  \
    openblas_call(FORTRAN_##name, type, (FortranArguments){__VA_ARGS__})

// How many pieces a problem is worth, from its cost in multiplications or elements moved.
int64_t pieces_for(double cost);

// Calls body(context, begin, end) on the workers, for at most `pieces` ranges that cover
// [0, count). Each begins at a multiple of `granule`.
typedef void RangeBody(const void *context, int64_t begin, int64_t end);
void split_range(int64_t count, int64_t granule, int64_t pieces, RangeBody *body,
                 const void *context);

#endif
