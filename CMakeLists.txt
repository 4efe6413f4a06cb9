cmake_minimum_required(VERSION 3.21)
project(wits VERSION 0.1.0 DESCRIPTION "Game AI for C: statecharts, shortest paths, crowds and puzzles" LANGUAGES C)

# A game that adds this folder to its own build gets libwits alone, which needs no other package.
option(WITS_BUILD_SHARED "Build a shared libwits too" ${BUILD_SHARED_LIBS})
option(WITS_BUILD_BAKER "No effect: the baker is part of libwits" OFF)
option(WITS_BUILD_YAML "Build libwits-yaml, which loads YAML, grids and packs" OFF)
option(WITS_BUILD_LOADERS "Build libwits-load, which loads every format, and libwits-yaml with it" OFF)
option(WITS_BUILD_TOOLS "Build the wits command, and libwits-load with it" ${PROJECT_IS_TOP_LEVEL})
option(WITS_BUILD_WINDOW "Build wits-play, which needs the tools too" OFF)
option(WITS_BUILD_WEB "Build the games for the browser, with Emscripten and without the tools" OFF)
option(WITS_BUILD_TESTS "Build the tests and examples" OFF)
option(WITS_BUILD_BENCH "Build wits-bench" OFF)
option(WITS_BUILD_FUZZER "Build the libFuzzer targets" OFF)
option(WITS_INSTALL "Add the rules for cmake --install and CPack" ${PROJECT_IS_TOP_LEVEL})
option(WITS_WARNINGS_AS_ERRORS "Stop at any warning" OFF)
set(WITS_SIMD_LEVEL 2 CACHE STRING "0: plain C. 1: SSE2 or NEON. 2: AVX2 too, where the processor has it.")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
if(NOT MSVC)
    add_compile_options(-Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${WITS_WARNINGS_AS_ERRORS}>:-Werror>)
    add_compile_options(-ffp-contract=off -fno-math-errno)
    add_compile_definitions(WITS_CONTRACTION_IS_OFF)
endif()
add_compile_definitions(WITS_SIMD_LEVEL=${WITS_SIMD_LEVEL})
# Turns on the asserts of src/base/invariant.h.
add_compile_definitions($<$<CONFIG:Debug,None>:WITS_CHECKS>)

# Every C file in or under the named folders.
function(wits_sources target)
    list(TRANSFORM ARGN APPEND /*.c)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    target_sources(${target} PRIVATE ${files})
endfunction()

find_package(Threads REQUIRED)
add_library(wits STATIC)
add_library(wits::wits ALIAS wits)
wits_sources(wits src/base src/geom src/expr src/builder src/spatial src/chart src/statespace src/nav src/spawn src/puzzle src/crowd src/sense src/world src/check
    src/scene src/pack src/explain src/bake)
target_include_directories(wits PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE src)
target_link_libraries(wits PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)

# The loaders and the tools call private functions, so they always take the static one.
if(WITS_BUILD_SHARED)
    set_target_properties(wits PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
    target_compile_options(wits PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    add_library(wits-shared SHARED $<TARGET_OBJECTS:wits>)
    add_library(wits::shared ALIAS wits-shared)
    set_target_properties(wits-shared PROPERTIES OUTPUT_NAME wits EXPORT_NAME shared LINKER_LANGUAGE C
        VERSION ${PROJECT_VERSION} SOVERSION 0 WINDOWS_EXPORT_ALL_SYMBOLS ON)
    target_include_directories(wits-shared PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(wits-shared PRIVATE Threads::Threads $<$<BOOL:${UNIX}>:m>)
endif()

if(WITS_BUILD_TOOLS OR WITS_BUILD_TESTS)
    set(WITS_BUILD_LOADERS ON)
endif()

# The baker is part of libwits, so this is another name for that.
add_library(wits-bake INTERFACE)
add_library(wits::bake ALIAS wits-bake)
set_target_properties(wits-bake PROPERTIES EXPORT_NAME bake)
target_link_libraries(wits-bake INTERFACE wits)

if(WITS_BUILD_YAML OR WITS_BUILD_LOADERS)
    include(cmake/loaders.cmake)
endif()

if(WITS_BUILD_TOOLS)
    pkg_check_modules(GLIB REQUIRED IMPORTED_TARGET glib-2.0)
    pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET pangocairo)
    pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)

    add_executable(wits-cli)
    wits_sources(wits-cli cli)
    set_target_properties(wits-cli PROPERTIES OUTPUT_NAME wits)
    target_compile_definitions(wits-cli PRIVATE _POSIX_C_SOURCE=200809L)
    target_include_directories(wits-cli PRIVATE cli)
    target_link_libraries(wits-cli PRIVATE wits-load PkgConfig::JANSSON PkgConfig::GLIB PkgConfig::CAIRO PkgConfig::EDIT m)

    add_subdirectory(play)
endif()

if(WITS_BUILD_WEB)
    add_subdirectory(play/web)
endif()

if(WITS_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(examples)
endif()

if(WITS_BUILD_FUZZER)
    add_subdirectory(tests/fuzz)
endif()

if(WITS_BUILD_BENCH)
    add_subdirectory(bench)
endif()

if(WITS_INSTALL)
    include(cmake/install.cmake)
endif()
