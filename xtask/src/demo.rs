use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::tools;

/// Returns the path of `glintkit`.
pub fn build_command(sh: &Shell) -> Result<PathBuf> {
    tools::require(sh, &tools::GRAPHICS)?;
    cmd!(sh, "cargo build --release --features cli --bin glintkit").run()?;
    Ok(sh.current_dir().join("target/release/glintkit"))
}

pub fn run(sh: &Shell, file: Option<PathBuf>) -> Result<()> {
    let (glintkit, folder) = (build_command(sh)?, sh.create_dir("target/demo")?);
    let inputs = file.map_or(["solids", "particles", "splats"].map(PathBuf::from).to_vec(), |file| vec![file]);
    for input in inputs {
        let picture = folder.join(input.file_name().unwrap_or("scan".as_ref())).with_extension("png");
        cmd!(sh, "{glintkit} render {input} -o {picture} --background '#14161c'").quiet().run()?;
        println!("Drew {}", picture.display());
    }
    Ok(())
}
