# What libwits-load links, for its own build and for a game's.
find_package(PkgConfig REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(YAML REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(EXPAT REQUIRED IMPORTED_TARGET expat)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(UNPACK REQUIRED IMPORTED_TARGET nettle zlib libzstd) # Nettle is for its base64.
