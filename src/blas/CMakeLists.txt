include(${PROJECT_SOURCE_DIR}/cmake/maths_library.cmake)
add_maths_library(cublas
    LINK_NAMES libcublas.so libcublasLt.so libcublas_static.a libcublasLt_static.a
    STAND_INS libcublas.so.12 libcublas.so.13 libcublasLt.so.12 libcublasLt.so.13)

# Hundreds of entry points that only copy their arguments.
set_source_files_properties(api/routines.c api/legacy.c PROPERTIES COMPILE_OPTIONS "-Og;-g0")
# GCC's -O2 does not vectorise loops of unknown length.
set_source_files_properties(cpu/numbers.c cpu/elementwise.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
