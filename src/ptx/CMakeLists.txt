component_sources(sources)
add_library(aw_ptx STATIC ${sources})
target_link_libraries(aw_ptx PUBLIC aw_base)
