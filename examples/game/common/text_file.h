#ifndef GAME_TEXT_FILE_H
#define GAME_TEXT_FILE_H

/// Returns the null-terminated contents, which the caller frees. Exits on failure.
char* readTextFile(const char* path);

#endif
