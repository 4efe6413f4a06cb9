# Each example links libwits alone, and is a test that it prints what its last comment says.
pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB files CONFIGURE_DEPENDS *.c)
foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE wits::wits)
    add_test(NAME example_${name} COMMAND ${PROJECT_SOURCE_DIR}/tests/check-example $<TARGET_FILE:${name}> ${file})
endforeach()
target_link_libraries(sdl_pixels PRIVATE PkgConfig::SDL2)
