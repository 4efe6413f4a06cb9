# wits.js and wits.wasm. tools/build-web runs this, and puts the pages, the content and the fonts beside them.
file(GLOB files CONFIGURE_DEPENDS ../*.c ../*/*.c)
file(GLOB desktop_files ../desktop/*.c)
list(REMOVE_ITEM files ${desktop_files})
add_executable(wits-web ${files})

# stb and cglm are only headers. They are linked to from here, since the system's other headers must stay out of sight.
find_path(STB_INCLUDE stb_ds.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(CGLM_INCLUDE cglm.h PATHS /usr/include /usr/local/include PATH_SUFFIXES cglm NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(borrowed ${PROJECT_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
file(CREATE_LINK ${CGLM_INCLUDE} ${borrowed}/cglm SYMBOLIC)
foreach(header stb_ds.h stb_image_write.h stb_truetype.h)
    file(CREATE_LINK ${STB_INCLUDE}/${header} ${borrowed}/${header} SYMBOLIC)
endforeach()

target_include_directories(wits-web PRIVATE ..)
target_include_directories(wits-web SYSTEM PRIVATE ${borrowed})
target_compile_definitions(wits-web PRIVATE _POSIX_C_SOURCE=200809L WITS_FONTS=".")
target_link_libraries(wits-web PRIVATE wits openal)

set(bridge ${CMAKE_CURRENT_SOURCE_DIR}/bridge.js)
set_target_properties(wits-web PROPERTIES OUTPUT_NAME wits LINK_DEPENDS ${bridge})
target_link_options(wits-web PRIVATE --no-entry --js-library ${bridge} -sENVIRONMENT=web -sMODULARIZE
    -sEXPORT_NAME=createWits -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH
    -sEXPORTED_RUNTIME_METHODS=ccall,FS -sEXPORTED_FUNCTIONS=_malloc)
