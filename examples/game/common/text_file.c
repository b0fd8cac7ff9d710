#include "text_file.h"

#include <stdio.h>
#include <stdlib.h>

#include "error.h"

char* readTextFile(const char* path) {
    FILE* file = fopen(path, "rb");
    const long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char* text = size > 0 ? calloc((size_t)size + 1, 1) : NULL;
    if (!text || fseek(file, 0, SEEK_SET) != 0 || fread(text, (size_t)size, 1, file) != 1) {
        exitWithError("cannot read %s", path);
    }
    fclose(file);
    return text;
}
