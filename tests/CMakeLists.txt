pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(WITS_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Real levels for the tests that use them")

add_library(wits-test-support STATIC)
wits_sources(wits-test-support support)
target_include_directories(wits-test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits-test-support PUBLIC wits-games PkgConfig::CMOCKA PkgConfig::JANSSON m)
target_compile_definitions(wits-test-support PUBLIC
    _POSIX_C_SOURCE=200809L
    WITS_CONTENT="${PROJECT_SOURCE_DIR}/content"
    WITS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    WITS_COMPILER="${CMAKE_C_COMPILER}"
    WITS_DATA="${WITS_DATA}"
    WITS_COMMAND="$<TARGET_FILE:wits-cli>")

# Each file is a program of its own, with a folder of its own to write in.
file(GLOB_RECURSE files CONFIGURE_DEPENDS test_*.c)
foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE wits-test-support)
    add_dependencies(${name} wits-cli)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}.files)
    add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}.files)
endforeach()

# It links libwits and nothing else, as a shipped game does.
add_executable(run_pack portable/run_pack.c)
target_link_libraries(run_pack PRIVATE wits)
add_dependencies(test_pack_command run_pack)
target_compile_definitions(test_pack_command PRIVATE WITS_RUN_PACK="$<TARGET_FILE:run_pack>")

# Every public call, from public headers alone.
add_executable(use_api)
wits_sources(use_api api)
target_link_libraries(use_api PRIVATE wits-load m)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/use_api.files)
add_test(NAME use_api COMMAND use_api WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/use_api.files)
add_test(NAME public_symbols COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/api/check ${PROJECT_BINARY_DIR})
