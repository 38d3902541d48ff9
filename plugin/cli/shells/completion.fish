# Completion of cmutate in fish. The program itself says what may come next.
function __cmutate_complete
    set -l words (commandline --current-process --tokenize --cut-at-cursor)
    set -l typed (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $words[1])
    set -l answer ($program __complete $words[2..] "$typed" 2>/dev/null)
    string join \n -- $answer[2..]

    # A command that has no completions of its own gets fish's usual ones for paths.
    switch "$answer[1]"
        case files
            complete --do-complete "__cmutate_path $typed"
        case folders
            complete --do-complete "__cmutate_path $typed" | string match -- '*/'
    end
end

complete --command cmutate --no-files --arguments '(__cmutate_complete)'
