set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

component_sources(sources)
add_executable(random_kernels ${sources})
target_link_libraries(random_kernels PRIVATE anywarp_driver aw_base)
add_test(NAME random/kernels COMMAND random_kernels 0 40)
set_tests_properties(random/kernels PROPERTIES TIMEOUT 300 ENVIRONMENT ANYWARP_DEVICE=cpu)
