# One test for each group of forms that has a recording.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
file(GLOB recordings CONFIGURE_DEPENDS recorded/*.txt)
foreach(recording ${recordings})
    get_filename_component(group ${recording} NAME_WE)
    add_test(NAME instructions/${group}
             COMMAND Python3::Interpreter -B -m tests.instructions.run
                     ${PROJECT_BINARY_DIR}/lib/libanywarp.so ${group}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(instructions/${group} PROPERTIES TIMEOUT 300 ENVIRONMENT
                         "ANYWARP_DEVICE=cpu;ANYWARP_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")
endforeach()
