# find_package(wits) gives wits::wits, and wits::shared if that was built. The component `load` adds wits::load, and
# `yaml` adds wits::yaml. `bake` adds wits::bake, which is another name for wits::wits.
# wits_COMPONENT_FOUND tells whether an optional one is there.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/wits-targets.cmake)

include(${CMAKE_CURRENT_LIST_DIR}/loader-packages.cmake)

# Imports a component's target, or else says what it lacks in wits_COMPONENT_LACK.
macro(wits_import component)
    set(wits_missing_packages "")
    if(NOT "${component}" STREQUAL "bake")
        wits_find_loader_packages(${component})
    endif()
    if(NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/wits-${component}-targets.cmake)
        set(wits_${component}_LACK "this Wits was built without it")
    elseif(wits_missing_packages)
        set(wits_${component}_LACK "it needs ${wits_missing_packages}")
    else()
        include(${CMAKE_CURRENT_LIST_DIR}/wits-${component}-targets.cmake)
    endif()
endmacro()

if("bake" IN_LIST wits_FIND_COMPONENTS OR "load" IN_LIST wits_FIND_COMPONENTS)
    wits_import(bake)
endif()
foreach(wits_part yaml load)
    if(wits_part IN_LIST wits_FIND_COMPONENTS)
        wits_import(${wits_part})
    endif()
endforeach()

# `wits` and `shared` need no asking for, but a game may ask.
set(wits_shared_LACK "this Wits was built without it")
foreach(wits_part IN LISTS wits_FIND_COMPONENTS)
    set(wits_${wits_part}_FOUND FALSE)
    if(NOT wits_part MATCHES "^(wits|shared|bake|load|yaml)$")
        set(wits_FOUND FALSE)
        set(wits_NOT_FOUND_MESSAGE "Wits has no component '${wits_part}'. It has bake, load, shared and yaml.")
    elseif(TARGET wits::${wits_part})
        set(wits_${wits_part}_FOUND TRUE)
    elseif(wits_FIND_REQUIRED_${wits_part})
        set(wits_FOUND FALSE)
        set(wits_NOT_FOUND_MESSAGE "The component '${wits_part}' is missing: ${wits_${wits_part}_LACK}.")
    endif()
endforeach()
