use std::path::PathBuf;

use glintkit::{Bounds, Result, SplatFile, SplatFormat, SplatSource};
use serde_json::json;

use crate::output::print_line;

#[derive(clap::Args)]
pub struct Arguments {
    /// A splat file.
    file: PathBuf,
    /// Print one line of JSON.
    #[arg(long)]
    json: bool,
    /// Needed only for .splat data with no such extension.
    #[arg(long)]
    format: Option<SplatFormat>,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let SplatFile { format, up, cloud, .. } = crate::read_splats(&SplatSource::Path(arguments.file), arguments.format)?;
    let (format, splats, sh_degree, dropped) = (format.as_str(), cloud.count(), cloud.sh_degree(), cloud.dropped());
    let (Bounds { min, max }, up, antialiased) = (cloud.bounds(), up.as_str(), cloud.is_antialiased());
    if arguments.json {
        let bounds = json!({ "min": min.to_array(), "max": max.to_array() });
        return print_line(json!({
            "format": format, "splats": splats, "sh_degree": sh_degree, "dropped": dropped, "bounds": bounds,
            "up": up, "antialiased": antialiased,
        }));
    }
    let model = if antialiased { ", antialiased" } else { "" };
    print_line(format_args!(
        "format     {format}{model}\nsplats     {splats}\nSH degree  {sh_degree}\ndropped    {dropped}\nup         {up}\nbounds     {min:.4} to {max:.4}"
    ))
}
