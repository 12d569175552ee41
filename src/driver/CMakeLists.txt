component_sources(sources)
add_library(anywarp_driver SHARED ${sources})
target_link_libraries(anywarp_driver PRIVATE aw_cpu aw_check_watch aw_prof_record)
target_link_options(anywarp_driver PRIVATE LINKER:-z,nodelete LINKER:-z,defs LINKER:-Bsymbolic)
set_target_properties(anywarp_driver PROPERTIES OUTPUT_NAME anywarp)

file(MAKE_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
file(CREATE_LINK libanywarp.so ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libcuda.so SYMBOLIC)

# The stand-in for NVIDIA's driver has no code. It answers to the soname and brings in ours, so a
# process has one set of devices whichever name it used.
file(CONFIGURE OUTPUT stand_in.c CONTENT "typedef int empty;\n")
add_library(anywarp_driver_stand_in SHARED ${CMAKE_CURRENT_BINARY_DIR}/stand_in.c)
target_link_libraries(anywarp_driver_stand_in PRIVATE anywarp_driver)
target_link_options(anywarp_driver_stand_in PRIVATE LINKER:--no-as-needed)
set_target_properties(anywarp_driver_stand_in PROPERTIES
    OUTPUT_NAME cuda SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/compat)
