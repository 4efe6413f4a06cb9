pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
set(WITS_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH "Real levels for the tests that use them")
set(WITS_TEST_TIMEOUT 900 CACHE STRING "Seconds after which a test counts as hung")

add_library(wits-test-support STATIC)
wits_sources(wits-test-support support)
target_include_directories(wits-test-support PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wits-test-support PUBLIC wits-load PkgConfig::CMOCKA PkgConfig::JANSSON m)
target_compile_definitions(wits-test-support PUBLIC
    _POSIX_C_SOURCE=200809L
    WITS_CONTENT="${PROJECT_SOURCE_DIR}/content"
    WITS_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
    WITS_COMPILER="${CMAKE_C_COMPILER}"
    WITS_DATA="${WITS_DATA}"
    WITS_COMMAND="$<$<TARGET_EXISTS:wits-cli>:${PROJECT_BINARY_DIR}/wits>")

# A test has a folder of its own to write in, and one that hangs is ended.
function(wits_add_test name)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}.files)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name}.files)
    set_tests_properties(${name} PROPERTIES TIMEOUT ${WITS_TEST_TIMEOUT})
endfunction()

# Each file is a program of its own. Without the tools, those of the command and of the games are left out.
file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS test_*.c)
if(NOT WITS_BUILD_TOOLS)
    list(FILTER files EXCLUDE REGEX "^(cli|play)/")
endif()
foreach(file ${files})
    get_filename_component(name ${file} NAME_WE)
    add_executable(${name} ${file})
    target_link_libraries(${name} PRIVATE wits-test-support)
    if(file MATCHES "^play/")
        target_link_libraries(${name} PRIVATE wits-games)
    elseif(file MATCHES "^cli/")
        target_link_libraries(${name} PRIVATE PkgConfig::GLIB)
    endif()
    if(WITS_BUILD_TOOLS)
        add_dependencies(${name} wits-cli)
    endif()
    wits_add_test(${name} ${name})
endforeach()

if(WITS_BUILD_TOOLS)
    target_sources(test_inspector PRIVATE play/small_game.c)
    target_sources(test_timeline PRIVATE play/small_game.c)

    # It links libwits and nothing else, as a shipped game does.
    add_executable(run_pack portable/run_pack.c portable/ruins.c)
    target_link_libraries(run_pack PRIVATE wits)
    add_dependencies(test_pack_command run_pack)
    target_compile_definitions(test_pack_command PRIVATE WITS_RUN_PACK="$<TARGET_FILE:run_pack>")
    wits_add_test(public_calls_only ${CMAKE_CURRENT_SOURCE_DIR}/cli/public_calls_only ${PROJECT_BINARY_DIR})
endif()

# Every public call, from public headers alone.
add_executable(use_api)
wits_sources(use_api api)
target_link_libraries(use_api PRIVATE wits-load m)
wits_add_test(use_api use_api)
wits_add_test(public_symbols ${CMAKE_CURRENT_SOURCE_DIR}/api/check ${PROJECT_BINARY_DIR})
