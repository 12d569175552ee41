find_package(Threads REQUIRED)
component_sources(sources)
add_library(aw_exec STATIC ${sources})
target_link_libraries(aw_exec PUBLIC aw_ptx aw_image aw_base Threads::Threads ${CMAKE_DL_LIBS} m)
# Where the compiler is for a program that links this library directly, as tests do.
set_source_files_properties(code/compiler.c PROPERTIES COMPILE_DEFINITIONS
                            BUILT_LIBRARY_FOLDER="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
