add_library(aw_compat STATIC prepare.c static_runtime.c)
target_link_libraries(aw_compat PUBLIC aw_image)

add_library(anywarp-redirect MODULE redirect.c)
target_link_libraries(anywarp-redirect PRIVATE aw_compat ${CMAKE_DL_LIBS})
target_link_options(anywarp-redirect PRIVATE LINKER:-z,defs)
set_target_properties(anywarp-redirect PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/compat)
