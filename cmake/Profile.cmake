# Profile-guided and link-time optimisation of the engine's core, for scripts/build-profiled.
set(FAIRYLAB_PROFILE "" CACHE STRING "'generate' or 'use' a profile of the search; empty for neither")

if(FAIRYLAB_PROFILE)
    set(flags -fprofile-${FAIRYLAB_PROFILE})
    if(FAIRYLAB_PROFILE STREQUAL "use")
        list(APPEND flags -flto=auto)
    endif()
    target_compile_options(fairylab_core PRIVATE ${flags})
    target_link_options(fairylab_engine INTERFACE ${flags})
endif()
