# shellcheck shell=bash
# The program knows its own commands, flags and variants; file names are added here.
_fairylab() {
    local word before=()
    # Bash has split --flag=value into three words, which mean the same without the second.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do [[ $word == = ]] || before+=("$word"); done
    word=${COMP_WORDS[COMP_CWORD]#=}
    mapfile -t COMPREPLY < <("$1" complete -- "${before[@]}" "$word" 2>/dev/null)
    if ((${#COMPREPLY[@]} > 0 && COMP_CWORD > 1)) && [[ $word == [!-]* ]]; then
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$word")
    fi
}
complete -o default -o filenames -F _fairylab fairylab
