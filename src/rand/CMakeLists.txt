include(${PROJECT_SOURCE_DIR}/cmake/maths_library.cmake)
add_maths_library(curand LINK_NAMES libcurand.so STAND_INS libcurand.so.10)
