add_executable(image_test image_test.c)
target_link_libraries(image_test PRIVATE aw_image cmocka lz4 zstd)
set_target_properties(image_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME image COMMAND image_test)
