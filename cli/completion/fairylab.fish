function __fairylab_choices
    set -l words (commandline -opc)
    set -l word (commandline -ct)
    fairylab complete -- $words[2..] "$word" 2>/dev/null
end
complete -c fairylab -a '(__fairylab_choices)'
complete -c fairylab -n __fish_is_first_arg -f
