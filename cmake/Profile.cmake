# Profile-guided and link-time optimisation of the files that a search spends its time in, for
# scripts/build-profiled.
set(FAIRYLAB_PROFILE "" CACHE STRING "'generate' or 'use' a profile of the search; empty for neither")

if(FAIRYLAB_PROFILE)
    set(flags -fprofile-${FAIRYLAB_PROFILE})
    if(FAIRYLAB_PROFILE STREQUAL "use")
        list(APPEND flags -flto=auto)
    endif()
    set_source_files_properties(engine/board/movegen.cpp engine/board/position.cpp engine/eval/evaluator.cpp
        engine/search/alpha_beta.cpp engine/search/quiescence.cpp engine/search/tree.cpp
        PROPERTIES COMPILE_OPTIONS "${flags}")
    # The whole archive, since the linker does not see a template that only another LTO object instantiates.
    target_link_options(fairylab_engine INTERFACE ${flags}
        "LINKER:--whole-archive,$<TARGET_FILE:fairylab_engine>,--no-whole-archive")
endif()
