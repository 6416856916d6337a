# shellcheck shell=bash
# Bash completion for dungeonpack. Commands, flags and keys are read from the program itself.

_dungeonpack() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=${COMP_WORDS[1]} words value=''
    # Bash parts --flag=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    COMPREPLY=()
    if [[ $COMP_CWORD == 1 || $command == help ]]; then
        words="$("$program" --help | sed -n 's/^  \([a-z]*\) .*/\1/p') --help --version"
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
        return
    fi

    local help
    help=$("$program" help "$command" 2>/dev/null)
    if [[ $previous =~ ^--?[a-z-]+$ ]]; then
        value=$(sed -nE "s/^  (-., )?($previous|$previous, [^ ]+) ([A-Z][^ ]*).*/\\3/p" <<<"$help")
    fi
    case ${value:-$word} in
    -*)
        words=$(sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")
        mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
        ;;
    *) _dungeonpack_value "${value:-$command}" "$word" "$program" ;;
    esac
}

# Completes the word $2 as what the help calls $1, or as an argument of the command $1.
_dungeonpack_value() {
    case $1 in
    LIST)
        mapfile -t COMPREPLY < <(compgen -P "${2%"${2##*,}"}" -W 'crossfire tmx tmj gltf sql' \
            -- "${2##*,}")
        ;;
    KEY=VALUE)
        mapfile -t COMPREPLY < <(compgen -S = -W "$(_dungeonpack_keys "$3")" -- "$2")
        compopt -o nospace
        ;;
    keys) mapfile -t COMPREPLY < <(compgen -W "$(_dungeonpack_keys "$3")" -- "$2") ;;
    styles)
        mapfile -t COMPREPLY < <(compgen -W "$("$3" styles | grep -x '[a-z]*') role" -- "$2")
        ;;
    *DIR) compopt -o dirnames ;;
    OUT | FILE | [[:lower:]]*) compopt -o default ;;
    esac
}

_dungeonpack_keys() {
    "$1" keys | sed -n 's/ (for a [a-z]*)$//p'
}

complete -F _dungeonpack dungeonpack
