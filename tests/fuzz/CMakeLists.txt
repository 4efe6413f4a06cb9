# It needs clang, and everything built with -fsanitize=fuzzer-no-link, as ./run does.
add_executable(fuzzer)
wits_sources(fuzzer .)
target_include_directories(fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(fuzzer PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(fuzzer PRIVATE wits-load -fsanitize=fuzzer)
