foreach(name blas fft vendor)
    add_executable(${name}_test ${name}_test.c)
    target_link_libraries(${name}_test PRIVATE anywarp_driver cmocka m)
    set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME libraries/${name} COMMAND ${name}_test)
    # An odd number of workers, whatever the machine has, makes uneven pieces.
    set_tests_properties(libraries/${name} PROPERTIES
                         ENVIRONMENT "ANYWARP_DEVICE=cpu;ANYWARP_THREADS=3")
endforeach()
target_link_libraries(blas_test PRIVATE anywarp-cublas)
target_link_libraries(fft_test PRIVATE anywarp-cufft)
target_link_libraries(vendor_test PRIVATE aw_library)
target_compile_definitions(vendor_test PRIVATE LIBRARY_FOLDER="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
add_dependencies(vendor_test anywarp-cublas)
