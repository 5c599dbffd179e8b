//! The `log` crate's way into hilog. (ohos-hilog-binding passes the message as the format string.)

use std::ffi::CString;

use log::{Level, LevelFilter, Log, Metadata, Record};
use ohos_hilogs_sys as sys;

const DOMAIN: u32 = 0x611e;

struct Hilog;

/// Leaves a logger that the app's own Rust code has installed.
pub(super) fn install() {
    if log::set_logger(&Hilog).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

impl Log for Hilog {
    fn enabled(&self, _: &Metadata) -> bool {
        true
    }

    fn log(&self, record: &Record) {
        let level = match record.level() {
            Level::Error => sys::LogLevel_LOG_ERROR,
            Level::Warn => sys::LogLevel_LOG_WARN,
            Level::Info => sys::LogLevel_LOG_INFO,
            Level::Debug | Level::Trace => sys::LogLevel_LOG_DEBUG,
        };
        // A file's name must not be able to end the line, or forge another.
        let message = CString::new(record.args().to_string().replace(char::is_control, " ")).unwrap_or_default();
        // SAFETY: all three strings end in NUL, and the format takes exactly one string.
        unsafe {
            sys::OH_LOG_Print(
                sys::LogType_LOG_APP,
                level,
                DOMAIN,
                c"glintkit".as_ptr(),
                c"%{public}s".as_ptr(),
                message.as_ptr(),
            );
        }
    }

    fn flush(&self) {}
}
