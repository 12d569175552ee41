set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

function(add_exec_test name)
    add_executable(exec_${name}_test ${name}_test.c ${ARGN})
    target_link_libraries(exec_${name}_test PRIVATE aw_exec cmocka)
    add_test(NAME exec/${name} COMMAND exec_${name}_test)
    set_tests_properties(exec/${name} PROPERTIES TIMEOUT 120)
endfunction()

add_exec_test(cache)
add_exec_test(host)
add_exec_test(queue)
add_exec_test(services)
set_tests_properties(exec/queue PROPERTIES ENVIRONMENT ANYWARP_THREADS=4)
add_test(NAME exec/queue_one_thread COMMAND exec_queue_test)
set_tests_properties(exec/queue_one_thread PROPERTIES TIMEOUT 120 ENVIRONMENT ANYWARP_THREADS=1)

add_library(exec_loader_sample OBJECT loader_sample.c)
target_compile_options(exec_loader_sample PRIVATE -fno-stack-protector -fno-sanitize=all)
add_exec_test(loader)
add_dependencies(exec_loader_test exec_loader_sample)
target_compile_definitions(exec_loader_test PRIVATE SAMPLE="$<TARGET_OBJECTS:exec_loader_sample>")

add_exec_test(kernel)
target_compile_definitions(exec_kernel_test PRIVATE
                           KERNELS="${CMAKE_CURRENT_SOURCE_DIR}/kernels.ptx"
                           COMPILER="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libanywarp-jit.so")
add_dependencies(exec_kernel_test anywarp-jit)
