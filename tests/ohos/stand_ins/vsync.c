// libnative_vsync.so: one callback for each request, at 60 Hz, on a thread of its own, even after Destroy.
#include "stand_ins.h"
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PERIOD_MICROSECONDS = 16667 };

typedef void FrameCallback(long long timestamp, void *data);

typedef struct OH_NativeVSync {
    struct OH_NativeVSync *next;
    bool is_destroyed;
    FrameCallback *callback;
    void *data;
} OH_NativeVSync;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static OH_NativeVSync *all;

static void *tick_for_ever(void *unused) {
    for (long long tick = 1;; tick++) {
        usleep(PERIOD_MICROSECONDS);
        pthread_mutex_lock(&lock);
        for (OH_NativeVSync *vsync = all; vsync && !faults.withhold_vsync; vsync = vsync->next) {
            OH_NativeVSync due = *vsync;
            vsync->callback = NULL;
            pthread_mutex_unlock(&lock);
            if (due.callback) due.callback(tick * PERIOD_MICROSECONDS * 1000, due.data);
            pthread_mutex_lock(&lock);
        }
        pthread_mutex_unlock(&lock);
    }
    return unused;
}

OH_NativeVSync *OH_NativeVSync_Create(const char *name, unsigned length) {
    if (strlen(name) != length) violation("OH_NativeVSync_Create with a wrong length");
    OH_NativeVSync *vsync = calloc(1, sizeof *vsync);
    pthread_mutex_lock(&lock);
    pthread_t thread;
    if (!all) pthread_create(&thread, NULL, tick_for_ever, NULL), pthread_setname_np(thread, "vsync");
    vsync->next = all;
    all = vsync;
    pthread_mutex_unlock(&lock);
    counts.vsyncs++;
    return vsync;
}

void OH_NativeVSync_Destroy(OH_NativeVSync *vsync) {
    if (vsync->is_destroyed) violation("OH_NativeVSync_Destroy twice");
    vsync->is_destroyed = true;
    counts.vsyncs--;
}

int OH_NativeVSync_RequestFrame(OH_NativeVSync *vsync, FrameCallback *callback, void *data) {
    if (vsync->is_destroyed) violation("OH_NativeVSync_RequestFrame after Destroy");
    pthread_mutex_lock(&lock);
    vsync->callback = callback;
    vsync->data = data;
    pthread_mutex_unlock(&lock);
    counts.vsync_requests++;
    return 0;
}
