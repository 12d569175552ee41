set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

function(add_driver_test name)
    add_test(NAME driver/${name} COMMAND ${ARGN})
    set_tests_properties(driver/${name} PROPERTIES TIMEOUT 120
        ENVIRONMENT "ANYWARP_DEVICE=cpu;ANYWARP_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")
endfunction()

foreach(name card entry graph memory module)
    add_executable(driver_${name}_test ${name}_test.c)
    target_link_libraries(driver_${name}_test PRIVATE anywarp_driver cmocka ${CMAKE_DL_LIBS})
    target_compile_options(driver_${name}_test PRIVATE -O0)
    if(NOT name STREQUAL card)
        add_driver_test(${name} driver_${name}_test)
    endif()
endforeach()

target_link_libraries(driver_card_test PRIVATE aw_image)
add_dependencies(driver_entry_test anywarp_driver_stand_in)
target_compile_definitions(driver_entry_test PRIVATE
                           STAND_IN="$<TARGET_SONAME_FILE:anywarp_driver_stand_in>")

foreach(card 10 13 20 30 35 52 61 70 75 86 90 100 120)
    add_driver_test(card_sm_${card} driver_card_test ${card})
endforeach()

find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME driver/coverage_page COMMAND Python3::Interpreter -B
         ${PROJECT_SOURCE_DIR}/scripts/driver_coverage.py --check)
set_tests_properties(driver/coverage_page PROPERTIES ENVIRONMENT ANYWARP_HOME=${PROJECT_BINARY_DIR})
