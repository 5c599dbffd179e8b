// The Node addon through which the tests play ArkUI's part. See ../platform.js.
#include "stand_ins.h"
#include <node_api.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ARGUMENTS = 4, MAX_TEXT = 256 };

typedef struct {
    napi_env env;
    napi_value values[MAX_ARGUMENTS];
    char text[MAX_TEXT];
} Call;

#define EXPORTED(name)                                                            \
    static napi_value name##_body(Call *call);                                    \
    static napi_value name(napi_env env, napi_callback_info info) {               \
        Call call = {.env = env};                                                 \
        napi_get_cb_info(env, info, &(size_t){MAX_ARGUMENTS}, call.values, 0, 0); \
        return name##_body(&call);                                                \
    }                                                                             \
    static napi_value name##_body(Call *call)

static int integer(Call *call, int index) {
    int32_t value = 0;
    napi_get_value_int32(call->env, call->values[index], &value);
    return value;
}

static const char *text(Call *call, int index) {
    napi_get_value_string_utf8(call->env, call->values[index], call->text, MAX_TEXT, NULL);
    return call->text;
}

static NativeWindow *window(Call *call, int index) {
    uint64_t surface_id = 0;
    napi_get_value_bigint_uint64(call->env, call->values[index], &surface_id, &(bool){0});
    return window_by_id(surface_id);
}

static OH_NativeXComponent *component(Call *call) {
    void *native = NULL;
    napi_unwrap(call->env, call->values[0], &native);
    return native;
}

static napi_value number(Call *call, int value) {
    napi_value result;
    napi_create_int32(call->env, value, &result);
    return result;
}

EXPORTED(createWindow) {
    napi_value surface_id;
    napi_create_bigint_uint64(call->env, window_create(integer(call, 0), integer(call, 1))->surface_id, &surface_id);
    return surface_id;
}

EXPORTED(resizeWindow) {
    window_resize(window(call, 0), integer(call, 1), integer(call, 2));
    return NULL;
}

EXPORTED(releaseWindow) {
    window(call, 0)->is_shown = false;
    return NULL;
}

EXPORTED(readWindow) {
    NativeWindow *shown = window(call, 0);
    napi_value buffer;
    void *bytes;
    napi_create_arraybuffer(call->env, 4 * shown->width * shown->height, &bytes, &buffer);
    window_read(shown, bytes);
    return buffer;
}

EXPORTED(framesOf) { return number(call, window(call, 0)->frames); }

EXPORTED(createComponent) {
    napi_value object;
    napi_create_object(call->env, &object);
    napi_wrap(call->env, object, component_create(text(call, 0), window(call, 1)), NULL, NULL, NULL);
    return object;
}

EXPORTED(fire) {
    component_fire(component(call), text(call, 1));
    return NULL;
}

// The third argument is an ArrayBuffer of Fingers.
EXPORTED(touch) {
    void *fingers;
    size_t bytes;
    napi_get_arraybuffer_info(call->env, call->values[2], &fingers, &bytes);
    component_touch(component(call), integer(call, 1), fingers, bytes / sizeof(Finger));
    return NULL;
}

static atomic_int *variable(const char *name) {
#define VARIABLE(group, field) if (strcmp(name, #field) == 0) return &group.field
    VARIABLE(faults, lose_context);
    VARIABLE(faults, fail_swap);
    VARIABLE(faults, stall_swap);
    VARIABLE(faults, stall_destroy_context);
    VARIABLE(faults, withhold_vsync);
    VARIABLE(faults, allow_late_release);
    VARIABLE(counts, contexts);
    VARIABLE(counts, vsyncs);
    VARIABLE(counts, vsync_requests);
    VARIABLE(counts, stalled_threads);
    abort();
}

EXPORTED(set) {
    *variable(text(call, 0)) = integer(call, 1);
    return NULL;
}

EXPORTED(get) { return number(call, *variable(text(call, 0))); }

EXPORTED(windowReferences) { return number(call, window_references()); }

EXPORTED(takeNotes) {
    char *notes = take_notes();
    napi_value result;
    napi_create_string_utf8(call->env, notes, NAPI_AUTO_LENGTH, &result);
    free(notes);
    return result;
}

static void *take_reference(void *window) { return OH_NativeWindow_NativeObjectReference(window), NULL; }

// Breaks three rules, to show that they are enforced.
EXPORTED(misuseReferences) {
    pthread_t thread;
    pthread_create(&thread, NULL, take_reference, window(call, 0));
    pthread_join(thread, NULL);
    OH_NativeWindow_NativeObjectUnreference(window(call, 0));
    OH_NativeWindow_NativeObjectUnreference(window(call, 0));
    window(call, 0)->is_shown = false;
    window(call, 0)->taken_references = 0;
    take_reference(window(call, 0));
    window(call, 0)->taken_references = 0;
    return NULL;
}

NAPI_MODULE_INIT() {
#define METHOD(name) {.utf8name = #name, .method = name, .attributes = napi_enumerable}
    const napi_property_descriptor methods[] = {
        METHOD(createWindow), METHOD(resizeWindow), METHOD(releaseWindow), METHOD(readWindow), METHOD(framesOf),
        METHOD(createComponent), METHOD(fire), METHOD(touch), METHOD(set), METHOD(get), METHOD(windowReferences),
        METHOD(takeNotes), METHOD(misuseReferences),
    };
    napi_define_properties(env, exports, sizeof methods / sizeof *methods, methods);
    return exports;
}
