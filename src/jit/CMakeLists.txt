component_sources(sources)
add_library(anywarp-jit MODULE ${sources})
target_include_directories(anywarp-jit SYSTEM PRIVATE ${LLVM_INCLUDEDIR})
target_link_libraries(anywarp-jit PRIVATE aw_prof_segments aw_ptx aw_base ${LLVM_LIBFILES} m)
