// libnative_window.so, on X11 windows.
#include "stand_ins.h"
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdlib.h>

enum { MAX_WINDOWS = 1024, SLOT_SIDE = 256, SLOTS_A_ROW = 8, INVALID_ARGUMENT = 40001000 };
// Beyond what a JavaScript number holds exactly.
static const uint64_t FIRST_SURFACE_ID = 0xf000000000000001;

static NativeWindow windows[MAX_WINDOWS];
static atomic_int window_count;
static Display *display;

NativeWindow *window_create(int width, int height) {
    if (!display) display = XOpenDisplay(NULL);
    int index = window_count;
    if (!display || index == MAX_WINDOWS) abort();
    int x = index % SLOTS_A_ROW * SLOT_SIDE, y = index / SLOTS_A_ROW % SLOTS_A_ROW * SLOT_SIDE;
    NativeWindow *window = &windows[index];
    window->surface_id = FIRST_SURFACE_ID + index;
    window->x_window = XCreateSimpleWindow(display, DefaultRootWindow(display), x, y, width, height, 0, 0, 0);
    window->is_shown = true;
    XMapRaised(display, window->x_window);
    window_resize(window, width, height);
    window_count++;
    return window;
}

NativeWindow *window_by_id(uint64_t surface_id) {
    uint64_t index = surface_id - FIRST_SURFACE_ID;
    return index < (uint64_t)window_count ? &windows[index] : NULL;
}

NativeWindow *window_by_surface(EGLSurface surface) {
    for (int index = 0; surface != EGL_NO_SURFACE && index < window_count; index++) {
        if (windows[index].egl_surface == surface) return &windows[index];
    }
    return NULL;
}

void window_resize(NativeWindow *window, int width, int height) {
    XResizeWindow(display, window->x_window, width, height);
    XSync(display, False);
    window->width = width;
    window->height = height;
}

void window_read(NativeWindow *window, uint8_t *rgba) {
    XImage *image = XGetImage(display, window->x_window, 0, 0, window->width, window->height, AllPlanes, ZPixmap);
    for (int index = 0; index < image->width * image->height; index++) {
        unsigned long pixel = XGetPixel(image, index % image->width, index / image->width);
        *rgba++ = pixel >> 16, *rgba++ = pixel >> 8, *rgba++ = pixel, *rgba++ = 255;
    }
    XDestroyImage(image);
}

int window_references(void) {
    int total = 0;
    for (int index = 0; index < window_count; index++) {
        total += abs(windows[index].created_references) + abs(windows[index].taken_references);
    }
    return total;
}

// These functions are not thread-safe, and ArkUI uses the same window on the UI thread.
static void change_references(NativeWindow *window, atomic_int *references, int change, const char *call) {
    if (!is_ui_thread() && !(change < 0 && faults.allow_late_release)) violation("%s off the UI thread", call);
    int before = window->created_references + window->taken_references;
    if (change > 0 && before == 0 && !window->is_shown) violation("%s on a freed window", call);
    if ((*references += change) < 0) violation("%s without a reference to give back", call);
    if (before + change == 0 && window->egl_surface) violation("%s while an EGL surface uses the window", call);
}

int32_t OH_NativeWindow_CreateNativeWindowFromSurfaceId(uint64_t surface_id, NativeWindow **result) {
    NativeWindow *window = window_by_id(surface_id);
    if (!window || !window->is_shown) return INVALID_ARGUMENT;
    change_references(window, &window->created_references, 1, "CreateNativeWindowFromSurfaceId");
    *result = window;
    return 0;
}

void OH_NativeWindow_DestroyNativeWindow(NativeWindow *window) {
    change_references(window, &window->created_references, -1, "DestroyNativeWindow");
}

int32_t OH_NativeWindow_NativeObjectReference(void *object) {
    change_references(object, &((NativeWindow *)object)->taken_references, 1, "NativeObjectReference");
    return 0;
}

int32_t OH_NativeWindow_NativeObjectUnreference(void *object) {
    change_references(object, &((NativeWindow *)object)->taken_references, -1, "NativeObjectUnreference");
    return 0;
}
