// The OH_NativeXComponent part of libace_ndk.z.so.
#include "stand_ins.h"
#include <stdlib.h>
#include <string.h>

enum { MAX_TOUCH_POINTS = 10, FAILED = -1, BAD_PARAMETER = -2 };

typedef struct {
    int32_t id;
    float screen_x, screen_y, x, y;
    int type;
    double size;
    float force;
    int64_t time;
    bool is_pressed;
} TouchPoint;

typedef struct {
    int32_t id;
    float screen_x, screen_y, x, y;
    int type;
    double size;
    float force;
    int64_t device, time;
    TouchPoint points[MAX_TOUCH_POINTS];
    uint32_t count;
} TouchEvent;

typedef void Callback(OH_NativeXComponent *component, void *window);

typedef struct {
    Callback *created, *changed, *destroyed, *touched;
} Callbacks;

struct OH_NativeXComponent {
    char *id;
    NativeWindow *window;
    // The platform keeps the pointer, not a copy.
    const Callbacks *callbacks;
    const TouchEvent *touch;
};

OH_NativeXComponent *component_create(const char *id, NativeWindow *window) {
    OH_NativeXComponent *component = calloc(1, sizeof *component);
    *component = (OH_NativeXComponent){.id = strdup(id), .window = window};
    return component;
}

void component_fire(OH_NativeXComponent *component, const char *name) {
    const Callbacks *callbacks = component->callbacks;
    if (!callbacks) {
        violation("the component %s has no callbacks", component->id);
        return;
    }
    if (strcmp(name, "created") == 0) callbacks->created(component, component->window);
    if (strcmp(name, "changed") == 0) callbacks->changed(component, component->window);
    if (strcmp(name, "destroyed") == 0) callbacks->destroyed(component, component->window);
    if (strcmp(name, "touched") == 0) callbacks->touched(component, component->window);
}

void component_touch(OH_NativeXComponent *component, int type, const Finger *fingers, unsigned count) {
    TouchEvent event = {.id = fingers->id, .x = fingers->x, .y = fingers->y, .type = type, .count = count};
    for (unsigned index = 0; index < count && index < MAX_TOUCH_POINTS; index++) {
        // As on the platform, every point repeats the event's type.
        event.points[index] = (TouchPoint){.id = fingers[index].id, .x = fingers[index].x, .y = fingers[index].y, .type = type};
    }
    component->touch = &event;
    component_fire(component, "touched");
    component->touch = NULL;
}

static void check_call(const OH_NativeXComponent *component, const char *call) {
    if (!is_ui_thread()) violation("%s off the UI thread", call);
    if (!component->window->is_shown) violation("%s on a destroyed component", call);
}

int32_t OH_NativeXComponent_RegisterCallback(OH_NativeXComponent *component, const Callbacks *callbacks) {
    check_call(component, __func__);
    component->callbacks = callbacks;
    return 0;
}

int32_t OH_NativeXComponent_GetXComponentId(OH_NativeXComponent *component, char *id, uint64_t *size) {
    check_call(component, __func__);
    if (strlen(component->id) >= *size) return BAD_PARAMETER;
    *size = strlen(strcpy(id, component->id));
    return 0;
}

int32_t OH_NativeXComponent_GetXComponentSize(OH_NativeXComponent *component, const void *window, uint64_t *width, uint64_t *height) {
    check_call(component, __func__);
    if (window != component->window) return FAILED;
    *width = component->window->width;
    *height = component->window->height;
    return 0;
}

int32_t OH_NativeXComponent_GetTouchEvent(OH_NativeXComponent *component, const void *window, TouchEvent *event) {
    check_call(component, __func__);
    if (window != component->window || !component->touch) return FAILED;
    *event = *component->touch;
    return 0;
}
