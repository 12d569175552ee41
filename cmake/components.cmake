# Every folder under PARENT that has a CMakeLists.txt is a component.
function(add_components parent)
    file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${parent}/*/CMakeLists.txt)
    foreach(list ${lists})
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Sets VARIABLE to the C files in and below the current folder.
macro(component_sources variable)
    file(GLOB_RECURSE ${variable} CONFIGURE_DEPENDS *.c)
endmacro()
