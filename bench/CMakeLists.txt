# `compare` builds this itself. The target gives the linter its flags.
add_library(bench_ceilings OBJECT EXCLUDE_FROM_ALL harness/ceilings.c)
target_compile_options(bench_ceilings PRIVATE -mavx2 -mfma)
