//! Writes the PLY of the original trainer, with its properties in that order.

use std::io::Write;

use crate::error::Result;
use crate::jobs::Job;
use crate::splat::gaussian::sh_coefficients;
use crate::splat::set::SplatSet;

/// For a flat splat. Many programs choke on minus infinity.
const FLAT_LOG_SCALE: f32 = -30.0;
const ROWS_PER_WRITE: usize = 4096;

fn properties(sh_degree: u32) -> Vec<String> {
    let numbered = |prefix: &'static str, count: usize| (0..count).map(move |number| format!("{prefix}_{number}"));
    let colors = numbered("f_dc", 3).chain(numbered("f_rest", 3 * sh_coefficients(sh_degree)));
    let rest = colors.chain(["opacity".into()]).chain(numbered("scale", 3)).chain(numbered("rot", 4));
    ["x", "y", "z", "nx", "ny", "nz"].map(String::from).into_iter().chain(rest).collect()
}

fn header(set: &SplatSet, count: usize, sh_degree: u32) -> String {
    let mode = if set.is_antialiased { "comment SplatRenderMode: mip\n" } else { "" };
    let properties: String = properties(sh_degree).iter().map(|name| format!("property float {name}\n")).collect();
    format!("ply\nformat binary_little_endian 1.0\n{mode}element vertex {count}\n{properties}end_header\n")
}

pub(in crate::splat) fn file_bytes(set: &SplatSet, count: usize, sh_degree: u32) -> u64 {
    (header(set, count, sh_degree).len() + count * 4 * properties(sh_degree).len()) as u64
}

/// The most splats that a file of `bytes` holds.
pub(in crate::splat) fn count_within(set: &SplatSet, sh_degree: u32, bytes: u64) -> usize {
    (bytes as usize).saturating_sub(header(set, set.len(), sh_degree).len()) / (4 * properties(sh_degree).len())
}

/// Writes the splats `chosen` of `set`.
pub(in crate::splat) fn write(
    file: &mut dyn Write,
    set: &SplatSet,
    chosen: &[u32],
    sh_degree: u32,
    job: &Job,
) -> Result<()> {
    file.write_all(header(set, chosen.len(), sh_degree).as_bytes())?;
    let mut rows: Vec<f32> = Vec::new();
    for chosen in chosen.chunks(ROWS_PER_WRITE) {
        job.ensure_wanted()?;
        rows.clear();
        for &index in chosen {
            let (splat, [dc @ .., logit]) = (set.get(index as usize), set.dc_and_logit(index as usize));
            rows.extend([splat.position.as_vec3().to_array(), [0.0; 3], dc].as_flattened());
            splat.sh.iter().for_each(|channel| rows.extend(&channel[..sh_coefficients(sh_degree)]));
            rows.push(logit);
            rows.extend(splat.log_scale.to_array().map(|scale| if scale.is_finite() { scale } else { FLAT_LOG_SCALE }));
            rows.extend([splat.rotation.w, splat.rotation.x, splat.rotation.y, splat.rotation.z]);
        }
        file.write_all(bytemuck::cast_slice(&rows))?;
    }
    Ok(())
}
