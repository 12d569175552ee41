include_guard()

# Builds the current folder as libanywarp-NAME.so. LINK_NAMES become links beside it. Each of the
# STAND_INS is a library in compat/ with one of NVIDIA's sonames and its symbol version, which
# brings in ours.
function(add_maths_library name)
    cmake_parse_arguments(PARSE_ARGV 1 with "" "" "LINK_NAMES;STAND_INS")
    set(lib ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
    component_sources(sources)
    add_library(anywarp-${name} SHARED ${sources})
    target_link_libraries(anywarp-${name} PRIVATE aw_library anywarp_driver m)
    target_link_options(anywarp-${name} PRIVATE LINKER:-z,nodelete LINKER:-z,defs LINKER:-Bsymbolic)

    file(MAKE_DIRECTORY ${lib})
    foreach(link ${with_LINK_NAMES})
        file(CREATE_LINK libanywarp-${name}.so ${lib}/${link} SYMBOLIC)
    endforeach()

    file(CONFIGURE OUTPUT stand_in.c CONTENT "typedef int empty;\n")
    foreach(soname ${with_STAND_INS})
        file(CONFIGURE OUTPUT ${soname}.map CONTENT "${soname} { local: *; };\n")
        add_library(${soname} SHARED ${CMAKE_CURRENT_BINARY_DIR}/stand_in.c)
        target_link_libraries(${soname} PRIVATE anywarp-${name})
        target_link_options(${soname} PRIVATE LINKER:--no-as-needed
                            LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${soname}.map)
        set_target_properties(${soname} PROPERTIES PREFIX "" SUFFIX ""
                              LIBRARY_OUTPUT_DIRECTORY ${lib}/compat)
    endforeach()
endfunction()
