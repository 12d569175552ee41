include(${PROJECT_SOURCE_DIR}/cmake/maths_library.cmake)
add_maths_library(cufft
    LINK_NAMES libcufft.so libcufft_static.a
    STAND_INS libcufft.so.11 libcufft.so.12)
