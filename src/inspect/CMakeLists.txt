component_sources(sources)
add_library(aw_inspect STATIC ${sources})
target_link_libraries(aw_inspect PUBLIC aw_cc aw_compat aw_image aw_ptx)
