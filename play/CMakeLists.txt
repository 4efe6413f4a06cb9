# The games' models have no graphics, so the tests link them without a window.
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
file(GLOB models CONFIGURE_DEPENDS common/*.c */model*.c desktop/kept.c)
add_library(wits-games STATIC ${models})
target_include_directories(wits-games PUBLIC .)
target_compile_definitions(wits-games PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(wits-games PUBLIC wits-load PkgConfig::GLIB PkgConfig::STB m)

if(WITS_BUILD_WINDOW)
    pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET glfw3 epoxy cglm openal)
    find_file(WITS_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu dejavu TTF REQUIRED)
    find_file(WITS_EASTERN_FONT wqy-microhei.ttc PATHS /usr/share/fonts PATH_SUFFIXES truetype/wqy wqy-microhei
        wenquanyi/wqy-microhei REQUIRED)
    get_filename_component(font_folder ${WITS_FONT} DIRECTORY)

    file(GLOB files CONFIGURE_DEPENDS *.c */*.c)
    file(GLOB web_files web/*.c)
    list(REMOVE_ITEM files ${models} ${web_files})
    add_executable(wits-play ${files})
    target_compile_definitions(wits-play PRIVATE WITS_FONTS="${font_folder}"
        WITS_EASTERN_FONT="${WITS_EASTERN_FONT}")
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/content ${PROJECT_BINARY_DIR}/content SYMBOLIC)
    add_dependencies(wits-play wits-cli)
    target_link_libraries(wits-play PRIVATE wits-games PkgConfig::WINDOW)
endif()
