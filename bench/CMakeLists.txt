enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)

pkg_check_modules(LUA REQUIRED IMPORTED_TARGET lua5.4)
find_package(Boost CONFIG REQUIRED)
# Recast ships no pkg-config or CMake file.
find_path(RECAST_INCLUDE Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
find_library(DETOUR_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)
find_library(EMBREE_LIBRARY embree3 REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.c *.cpp)
add_executable(wits-bench ${files})
add_dependencies(wits-bench wits-cli)
target_compile_definitions(wits-bench PRIVATE
    _DEFAULT_SOURCE
    WITS_BENCH_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
    WITS_COMMAND="$<TARGET_FILE:wits-cli>"
    WITS_CONTENT="${PROJECT_SOURCE_DIR}/content")
target_include_directories(wits-bench PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(wits-bench SYSTEM PRIVATE ${RECAST_INCLUDE})
target_link_libraries(wits-bench PRIVATE
    wits-load Boost::headers PkgConfig::LUA
    ${DETOUR_TILE_CACHE_LIBRARY} ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${RECAST_LIBRARY} ${EMBREE_LIBRARY} m)
