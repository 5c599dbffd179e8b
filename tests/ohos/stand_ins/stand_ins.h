// Stand-ins for the HarmonyOS libraries. They behave as the platform's documents say, on X11 and Mesa, and record
// every broken rule. The library is preloaded, so that it also comes between glintkit and the real EGL.
#pragma once
#define _GNU_SOURCE
#include <EGL/egl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

// An OHNativeWindow. None is ever freed, so that a use after its last reference can be seen.
typedef struct {
    uint64_t surface_id;
    unsigned long x_window;
    atomic_int width, height;
    // False once the component has said that its surface is destroyed.
    atomic_bool is_shown;
    // Those from a surface id are returned with Destroy, and the others with Unreference.
    atomic_int created_references, taken_references;
    _Atomic(EGLSurface) egl_surface;
    atomic_int frames;
} NativeWindow;

// What the tests can make go wrong. The first two count down, and the others hold while they are not zero.
typedef struct {
    atomic_int lose_context, fail_swap, stall_swap, stall_destroy_context, withhold_vsync, allow_late_release;
} Faults;

typedef struct {
    atomic_int contexts, vsyncs, vsync_requests, stalled_threads;
} Counts;

extern Faults faults;
extern Counts counts;

// system.c
void note(const char *kind, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define violation(...) note("violation", __VA_ARGS__)
char *take_notes(void);
bool is_ui_thread(void);

// window.c
NativeWindow *window_create(int width, int height);
NativeWindow *window_by_id(uint64_t surface_id);
NativeWindow *window_by_surface(EGLSurface surface);
void window_resize(NativeWindow *window, int width, int height);
void window_read(NativeWindow *window, uint8_t *rgba);
int window_references(void);
int32_t OH_NativeWindow_NativeObjectReference(void *object);
int32_t OH_NativeWindow_NativeObjectUnreference(void *object);

// xcomponent.c
typedef struct OH_NativeXComponent OH_NativeXComponent;
typedef struct {
    int32_t id;
    float x, y;
} Finger;
OH_NativeXComponent *component_create(const char *id, NativeWindow *window);
void component_fire(OH_NativeXComponent *component, const char *callback);
// The first finger is the one that the event is about.
void component_touch(OH_NativeXComponent *component, int type, const Finger *fingers, unsigned count);
