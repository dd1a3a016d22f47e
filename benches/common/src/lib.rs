//! What every peer shares: the command line, the scene, the workloads, the clocks and the report.

mod args;
pub mod flow;
mod measure;
mod scene;
mod workload;

pub use args::Args;
pub use measure::{Peer, Report, measure, thread_cpu_time};
pub use scene::{Bitmap, Card, Node, Scene};
pub use workload::{Change, Workload};

/// The colour every target is cleared to, in sRGB.
pub const CLEAR: [u8; 3] = [0x20, 0x30, 0x40];

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Bytes from one row to the next when an RGBA8 texture is copied into a wgpu buffer.
pub fn padded_row_bytes(width: u32) -> u32 {
    (width * 4).next_multiple_of(256)
}

/// Removes the row padding of such a copy.
pub fn unpad_rows(padded: &[u8], width: u32) -> Vec<u8> {
    let rows: Vec<&[u8]> =
        padded.chunks(padded_row_bytes(width) as usize).map(|row| &row[..width as usize * 4]).collect();
    rows.concat()
}
