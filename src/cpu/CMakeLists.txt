# Objects rather than an archive: the driver's weak references would not pull members out of one.
component_sources(sources)
add_library(aw_cpu OBJECT ${sources})
target_link_libraries(aw_cpu PUBLIC aw_exec aw_ptx aw_image aw_base)
# This catches a misspelt entry point, which would otherwise just be unsupported.
target_compile_options(aw_cpu PRIVATE -Wmissing-prototypes)
