component_sources(sources)
add_library(aw_library STATIC ${sources})
target_link_libraries(aw_library PUBLIC aw_base ${CMAKE_DL_LIBS})
