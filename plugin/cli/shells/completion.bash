# Completion of cmutate in bash. The program itself says what may come next.
_cmutate() {
  local line=${COMP_LINE:0:COMP_POINT} words paths word
  # COMP_WORDS is also split at = and :, so the line is split anew. The x keeps an empty last word.
  # shellcheck disable=SC2162 # a backslash quotes a space
  read -a words <<<"${line}x"
  words[-1]=${words[-1]%x}
  # Bash replaces only $2, which starts after the last = or : of the word.
  local kept=${words[-1]%"$2"}

  COMPREPLY=()
  {
    read -r paths
    while IFS=$'\t' read -r word _; do COMPREPLY+=("${word#"$kept"}"); done
  } < <("${1/#\~/$HOME}" __complete "${words[@]:1}" 2>/dev/null)
  case $paths in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
  esac
}
complete -F _cmutate cmutate
