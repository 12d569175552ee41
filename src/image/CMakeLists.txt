component_sources(sources)
add_library(aw_image STATIC ${sources})
target_link_libraries(aw_image PUBLIC aw_base ${CMAKE_DL_LIBS})
