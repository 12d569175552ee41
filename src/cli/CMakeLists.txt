component_sources(sources)
# The target `anywarp` is the driver library.
add_executable(anywarp-cli ${sources})
set_target_properties(anywarp-cli PROPERTIES OUTPUT_NAME anywarp)
target_link_libraries(anywarp-cli PRIVATE aw_cc aw_check_report aw_compat aw_inspect aw_prof_report)
add_dependencies(anywarp-cli anywarp-backend)
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK anywarp ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/nvcc SYMBOLIC)
