# The watcher is part of the driver library, and the reports of the command line.
file(GLOB watch CONFIGURE_DEPENDS watch/*.c)
add_library(aw_check_watch OBJECT ${watch})
target_compile_options(aw_check_watch PRIVATE -O3) # for the loops over lanes

file(GLOB report CONFIGURE_DEPENDS report/*.c)
add_library(aw_check_report STATIC ${report})
target_link_libraries(aw_check_report PUBLIC aw_inspect)
