# Writes the JavaScript file SCRIPT to OUTPUT, after a comment that holds the text file NOTICE.
file(READ "${NOTICE}" notice)
file(READ "${SCRIPT}" script)
file(WRITE "${OUTPUT}" "/*!\n${notice}*/\n${script}")
