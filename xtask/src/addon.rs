//! Builds the library as a Node addon, plain or with its HarmonyOS layer on stand-ins.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::link_check::platform_libraries;

const FOLDER: &str = "target/addon";

pub fn build_plain(sh: &Shell) -> Result<PathBuf> {
    build(sh, "napi")
}

/// Returns the addon and the stand-ins, which must be preloaded.
pub fn build_with_stand_ins(sh: &Shell) -> Result<(PathBuf, PathBuf)> {
    let folder = sh.create_dir(FOLDER)?;
    let stand_ins = folder.join("libohos_stand_ins.so");
    let sources = sh.read_dir("tests/ohos/stand_ins")?;
    let sources = sources.iter().filter(|path| path.extension().is_some_and(|extension| extension == "c"));
    let flags = "-std=gnu11 -O1 -g -Wall -Wextra -Werror -shared -fPIC -Itests/node_modules/node-api-headers/include";
    let flags = flags.split(' ');
    cmd!(sh, "cc {flags...} {sources...} -o {stand_ins} -Wl,--no-as-needed -lEGL -lX11 -ldl -pthread").quiet().run()?;

    // The linker wants a file for each library that the bindings name. The symbols come from the stand-ins.
    for name in platform_libraries(sh)?.keys() {
        sh.write_file(folder.join(format!("lib{name}.so")), "/* an empty linker script */\n")?;
    }
    let _libraries = sh.push_env("LIBRARY_PATH", &folder);
    Ok((build(sh, "ohos")?, stand_ins))
}

fn build(sh: &Shell, feature: &str) -> Result<PathBuf> {
    cmd!(sh, "cargo rustc --lib --crate-type cdylib --features {feature}").run()?;
    // The next build, whatever its features, overwrites the original.
    let addon = sh.create_dir(FOLDER)?.join(format!("glintkit-{feature}.node"));
    sh.copy_file("target/debug/libglintkit.so", &addon)?;
    Ok(addon)
}
