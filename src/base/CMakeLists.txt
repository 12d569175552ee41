component_sources(sources)
add_library(aw_base STATIC ${sources})
