# What libwits-load links, for its own build and for a game's. wits_missing_packages names those that are not there.
set(wits_missing_packages "")

macro(wits_find_modules name)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(${name} QUIET IMPORTED_TARGET ${ARGN})
    endif()
    if(NOT TARGET PkgConfig::${name})
        list(APPEND wits_missing_packages ${ARGN})
    endif()
endmacro()

foreach(wits_package PkgConfig Iconv)
    find_package(${wits_package} QUIET)
    if(NOT ${wits_package}_FOUND)
        list(APPEND wits_missing_packages ${wits_package})
    endif()
endforeach()
wits_find_modules(YAML yaml-0.1)
wits_find_modules(EXPAT expat)
wits_find_modules(JANSSON jansson)
wits_find_modules(UNPACK nettle zlib libzstd) # Nettle is for its base64.
list(JOIN wits_missing_packages ", " wits_missing_packages)
