set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

foreach(name parse errors link lower)
    add_executable(ptx_${name}_test ${name}_test.c)
    target_link_libraries(ptx_${name}_test PRIVATE aw_ptx cmocka)
    add_test(NAME ptx/${name} COMMAND ptx_${name}_test)
endforeach()
target_link_libraries(ptx_lower_test PRIVATE anywarp_driver)
set_tests_properties(ptx/lower PROPERTIES TIMEOUT 120
    ENVIRONMENT "ANYWARP_DEVICE=cpu;ANYWARP_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")

add_executable(ptx_coverage coverage.c)
target_link_libraries(ptx_coverage PRIVATE aw_ptx)
add_test(NAME ptx/coverage_page_is_current
    COMMAND sh -c "\"$0\" | diff \"$1\" -" $<TARGET_FILE:ptx_coverage> ${PROJECT_SOURCE_DIR}/docs/ptx-instructions.md)

file(GLOB seeds fuzz/seeds/*.ptx)
add_executable(ptx_mutations fuzz/mutate.c fuzz/target.c)
target_link_libraries(ptx_mutations PRIVATE aw_ptx)
add_test(NAME ptx/mutations COMMAND ptx_mutations 5000 ${seeds})

# The same target under libFuzzer and the sanitizers. Built on request, by clang.
if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    add_executable(ptx_fuzzer EXCLUDE_FROM_ALL fuzz/target.c
        $<TARGET_PROPERTY:aw_ptx,SOURCES> $<TARGET_PROPERTY:aw_base,SOURCES>)
    set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
    target_compile_options(ptx_fuzzer PRIVATE ${sanitizers})
    target_link_options(ptx_fuzzer PRIVATE ${sanitizers})
endif()
