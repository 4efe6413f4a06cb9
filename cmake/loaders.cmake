# libwits-yaml and libwits-load share their loading calls, and a game links one of them. libwits-load is libwits-yaml
# plus the formats that need more libraries: tables, path queries, SCXML, Tiled, OBJ and glTF.
include(cmake/loader-packages.cmake)
file(GLOB_RECURSE common_files RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS src/load/*.c src/load/*.cpp)
list(REMOVE_ITEM common_files src/load/optional_formats.c)
set(optional_files ${common_files})
set(optional_names "/(tiled/|gltf/|obj|model|json_|xml_|scxml_|chart_scxml|csv_|table_|chart_table|path_queries)")
list(FILTER common_files EXCLUDE REGEX ${optional_names})
list(FILTER optional_files INCLUDE REGEX ${optional_names})

function(wits_add_loader name)
    add_library(wits-${name} STATIC $<TARGET_OBJECTS:wits-load-common> src/load/optional_formats.c ${ARGN})
    add_library(wits::${name} ALIAS wits-${name})
    # CMake refuses a game that links both, since it would get whichever came first.
    set_target_properties(wits-${name} PROPERTIES EXPORT_NAME ${name}
        COMPATIBLE_INTERFACE_STRING WITS_LOADER INTERFACE_WITS_LOADER ${name})
    target_include_directories(wits-${name} PRIVATE src)
    target_link_libraries(wits-${name} PUBLIC wits PRIVATE PkgConfig::YAML PkgConfig::UTF8PROC $<$<BOOL:${UNIX}>:m>)
endfunction()

wits_find_loader_packages(yaml)
if(wits_missing_packages)
    message(FATAL_ERROR "The loaders need ${wits_missing_packages}")
endif()
add_library(wits-load-common OBJECT ${common_files})
target_include_directories(wits-load-common PRIVATE src)
target_link_libraries(wits-load-common PRIVATE wits PkgConfig::YAML PkgConfig::UTF8PROC)
wits_add_loader(yaml)
target_compile_definitions(wits-yaml PRIVATE WITS_YAML_ONLY)

if(WITS_BUILD_LOADERS)
    wits_find_loader_packages(load)
    if(wits_missing_packages)
        message(FATAL_ERROR "The loaders need ${wits_missing_packages}")
    endif()
    find_library(CSV_LIBRARY csv REQUIRED) # It ships no pkg-config or CMake file.
    enable_language(CXX) # For TinyGLTF.
    find_library(MESHOPT_LIBRARY meshoptimizer REQUIRED)
    wits_add_loader(load ${optional_files})
    set_target_properties(wits-load PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
    # A game whose own project is only C links with the C compiler, which leaves out the C++ runtime.
    set(cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
    list(FILTER cxx_runtime INCLUDE REGEX "c\\+\\+")
    target_link_libraries(wits-load PRIVATE PkgConfig::EXPAT PkgConfig::JANSSON PkgConfig::UNPACK PkgConfig::TINYGLTF ${CSV_LIBRARY}
        ${MESHOPT_LIBRARY} ${cxx_runtime})
endif()
