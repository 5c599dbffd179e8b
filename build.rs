//! Link options for loading the N-API addon in Node; see `src/napi/node_shims.rs`.

fn main() {
    println!("cargo::rerun-if-env-changed=NAPI_TYPE_DEF_TMP_FOLDER");
    let is_ohos = std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|env| env == "ohos");
    if std::env::var_os("CARGO_FEATURE_NAPI").is_some() && !is_ohos {
        // `nodelete` keeps the code mapped for worker threads that outlive a Node worker.
        println!("cargo::rustc-link-arg-cdylib=-Wl,--wrap=napi_module_register,--wrap=napi_wrap,-z,nodelete");
    }
}
