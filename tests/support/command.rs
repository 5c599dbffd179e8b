use std::path::Path;
use std::process::{Command, Output};

/// Runs `glintkit` in `folder`, with no display. `line` is split at spaces, and `more` follows it.
pub fn glintkit(folder: &Path, line: &str, more: &[&Path]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_glintkit"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "EGL_PLATFORM"] {
        command.env_remove(variable);
    }
    command.current_dir(folder).args(line.split_whitespace()).args(more).output().unwrap()
}

/// What it prints.
#[track_caller]
pub fn succeeds(folder: &Path, line: &str, more: &[&Path]) -> String {
    let output = glintkit(folder, line, more);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn json(folder: &Path, line: &str, more: &[&Path]) -> serde_json::Value {
    let text = succeeds(folder, line, more);
    assert_eq!(text.lines().count(), 1);
    serde_json::from_str(&text).unwrap()
}
