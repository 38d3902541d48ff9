#compdef cmutate
# Completion of cmutate in zsh. The program itself says what may come next.
_cmutate() {
  local -a answer offers
  local line result=1
  answer=("${(@f)$(${(Q)words[1]/#\~/$HOME} __complete "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2>/dev/null)}")
  for line in "${(@)answer[2,-1]}"; do
    line=${${line//:/\\:}%$'\t'}
    offers+=("${line/$'\t'/:}")
  done
  _describe -t words cmutate offers && result=0

  compset -P 1 '--*='
  case $answer[1] in
    files) _files && result=0 ;;
    folders) _files -/ && result=0 ;;
  esac
  return result
}

# Loaded from fpath, this file is the function's first call.
if [[ $funcstack[1] == _cmutate ]]; then _cmutate "$@"; else compdef _cmutate cmutate; fi
