#compdef dungeonpack
# Commands, flags and keys are read from the program itself.

local program=${~words[1]} line name action
local -a specs keys kinds match mbegin mend

if [[ $CURRENT == 2 || $words[2] == help ]]; then
    specs=(${(f)"$($program --help | sed -n 's/^  \([a-z]*\)  */\1:/p')"})
    _describe command specs
    return
fi

keys=(${(f)"$($program keys | sed -n 's/ (for a [a-z]*)$//p')"})
for line in ${(f)"$($program help $words[2] 2>/dev/null)"}; do
    [[ $line == (#b)'  '(-?', '|)(--[a-z-]##)(' '[A-Z][^ ]#|)' '##([a-z0-9]*) ]] || continue
    case $match[3] in
    *LIST) action=':formats:_values -s , format crossfire tmx tmj gltf sql' ;;
    *KEY=VALUE) action=":key:compadd -S = $keys" ;;
    *DIR) action=':folder:_files -/' ;;
    *OUT | *FILE) action=':file:_files' ;;
    '') action= ;;
    *) action=":${match[3]# }: " ;;
    esac
    for name in ${match[1]%, } $match[2]${action:+=}; do
        specs+=("*${name}[$match[4]]$action")
    done
done
case $words[2] in
keys) specs+=(":key:($keys)") ;;
styles)
    kinds=($($program styles | grep -x '[a-z]*') role)
    specs+=(":kind:($kinds)")
    ;;
*) specs+=('*:file:_files') ;;
esac
shift words
((CURRENT--))
_arguments $specs
