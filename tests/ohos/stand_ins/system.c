// hilog, QoS and the display manager, and the record that the tests read.
#include "stand_ins.h"
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

Faults faults;
Counts counts;

static pthread_mutex_t notes_lock = PTHREAD_MUTEX_INITIALIZER;
static FILE *notes;
static char *notes_text;
static size_t notes_length;

void note(const char *kind, const char *format, ...) {
    pthread_mutex_lock(&notes_lock);
    if (!notes) notes = open_memstream(&notes_text, &notes_length);
    va_list arguments;
    va_start(arguments, format);
    fprintf(notes, "%s\t", kind);
    vfprintf(notes, format, arguments);
    fputc('\n', notes);
    va_end(arguments);
    pthread_mutex_unlock(&notes_lock);
}

char *take_notes(void) {
    pthread_mutex_lock(&notes_lock);
    if (notes) fclose(notes);
    char *text = notes ? notes_text : strdup("");
    notes = NULL;
    pthread_mutex_unlock(&notes_lock);
    return text;
}

bool is_ui_thread(void) { return gettid() == getpid(); }

int OH_LOG_Print(int type, int level, unsigned domain, const char *tag, const char *format, ...) {
    if (type != 0 || level < 3 || level > 7 || domain > 0xffff || !*tag) violation("hilog: bad type, level, domain or tag");
    if (strcmp(format, "%{public}s") != 0) {
        violation("hilog: the text would be private, or is used as a format");
        return -1;
    }
    va_list arguments;
    va_start(arguments, format);
    note(level >= 6 ? "error" : "log", "%s", va_arg(arguments, const char *));
    va_end(arguments);
    return 0;
}

int OH_QoS_SetThreadQoS(int level) {
    char name[16];
    pthread_getname_np(pthread_self(), name, sizeof name);
    if (is_ui_thread()) violation("the UI thread's QoS was changed");
    note("qos", "%s=%d", name, level);
    return level >= 0 && level <= 5 ? 0 : -1;
}

int OH_NativeDisplayManager_GetDefaultDisplayDensityPixels(float *density) {
    *density = 2.0f;
    return 0;
}
