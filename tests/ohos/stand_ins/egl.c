// Stands between glintkit and Mesa's EGL: turns an OHNativeWindow into its X11 window, checks, and injects faults.
#include "stand_ins.h"
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))

typedef void ViewportFunction(int x, int y, int width, int height);
typedef void ClearFunction(unsigned mask);

static __thread EGLint injected_error;
static __thread EGLint viewport[2], queried_size[2];

static EGLBoolean fail_with(EGLint error) {
    injected_error = error;
    return EGL_FALSE;
}

static bool take_one(atomic_int *fault) {
    int left = *fault;
    while (left > 0 && !atomic_compare_exchange_weak(fault, &left, left - 1)) {}
    return left > 0;
}

static void stall_while(atomic_int *fault) {
    if (!*fault) return;
    counts.stalled_threads++;
    while (*fault) usleep(1000);
    counts.stalled_threads--;
}

// Waiting for a buffer can take seconds, in any draw call, so none belongs on the UI thread.
static void check_use(NativeWindow *window, const char *call) {
    if (is_ui_thread()) violation("%s on the UI thread", call);
    if (!window) return;
    if (!window->is_shown) violation("%s on a released window", call);
    if (window->created_references + window->taken_references <= 0) violation("%s with no reference on the window", call);
}

EGLint eglGetError(void) {
    EGLint error = injected_error, real = REAL(eglGetError)();
    injected_error = 0;
    return error ? error : real;
}

EGLBoolean eglTerminate(EGLDisplay display) {
    violation("eglTerminate on the display %p, which others use too", display);
    return EGL_TRUE;
}

EGLContext eglCreateContext(EGLDisplay display, EGLConfig config, EGLContext shared, const EGLint *attributes) {
    check_use(NULL, "eglCreateContext");
    EGLContext context = REAL(eglCreateContext)(display, config, shared, attributes);
    counts.contexts += context != EGL_NO_CONTEXT;
    return context;
}

EGLBoolean eglDestroyContext(EGLDisplay display, EGLContext context) {
    stall_while(&faults.stall_destroy_context);
    EGLBoolean is_destroyed = REAL(eglDestroyContext)(display, context);
    counts.contexts -= is_destroyed;
    return is_destroyed;
}

EGLSurface eglCreateWindowSurface(EGLDisplay display, EGLConfig config, EGLNativeWindowType native, const EGLint *list) {
    NativeWindow *window = (NativeWindow *)native;
    check_use(window, "eglCreateWindowSurface");
    if (window->egl_surface) {
        violation("a second EGL surface on one window");
        fail_with(EGL_BAD_ALLOC);
        return EGL_NO_SURFACE;
    }
    return window->egl_surface = REAL(eglCreateWindowSurface)(display, config, window->x_window, list);
}

EGLBoolean eglDestroySurface(EGLDisplay display, EGLSurface surface) {
    if (eglGetCurrentSurface(EGL_DRAW) == surface) violation("a surface was destroyed while current, so it lives on");
    NativeWindow *window = window_by_surface(surface);
    if (window) window->egl_surface = EGL_NO_SURFACE;
    return REAL(eglDestroySurface)(display, surface);
}

EGLBoolean eglQuerySurface(EGLDisplay display, EGLSurface surface, EGLint attribute, EGLint *value) {
    EGLBoolean is_known = REAL(eglQuerySurface)(display, surface, attribute, value);
    if (attribute == EGL_WIDTH || attribute == EGL_HEIGHT) queried_size[attribute == EGL_HEIGHT] = *value;
    return is_known;
}

EGLBoolean eglSwapBuffers(EGLDisplay display, EGLSurface surface) {
    NativeWindow *window = window_by_surface(surface);
    check_use(window, "eglSwapBuffers");
    if (memcmp(viewport, queried_size, sizeof viewport) != 0) violation("a frame's viewport is not its buffer's size");
    stall_while(&faults.stall_swap);
    if (take_one(&faults.lose_context)) return fail_with(EGL_CONTEXT_LOST);
    if (take_one(&faults.fail_swap)) return fail_with(EGL_BAD_SURFACE);
    EGLBoolean is_shown = REAL(eglSwapBuffers)(display, surface);
    if (window) window->frames++;
    return is_shown;
}

static void checked_viewport(int x, int y, int width, int height) {
    viewport[0] = width, viewport[1] = height;
    ((ViewportFunction *)REAL(eglGetProcAddress)("glViewport"))(x, y, width, height);
}

// Every frame starts with a clear.
static void checked_clear(unsigned mask) {
    check_use(window_by_surface(eglGetCurrentSurface(EGL_DRAW)), "glClear");
    ((ClearFunction *)REAL(eglGetProcAddress)("glClear"))(mask);
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *name) {
    if (strcmp(name, "glViewport") == 0) return (void (*)(void))checked_viewport;
    if (strcmp(name, "glClear") == 0) return (void (*)(void))checked_clear;
    return REAL(eglGetProcAddress)(name);
}
