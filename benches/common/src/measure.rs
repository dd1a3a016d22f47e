use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::BufWriter;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::{Args, Change, Result, Scene, Workload};

const WARM_UP_FRAMES: usize = 20;
/// The time cap never cuts warm-up or measuring below these numbers of frames.
const MIN_WARM_UP_FRAMES: usize = 5;
const MIN_FRAMES: usize = 10;
/// With its 5 warm-up frames, `resize` stays within one cycle of 60 sizes, so every size is new.
const RESIZE_FRAMES: usize = 50;

/// A UI library set up to draw into one offscreen RGBA8 texture of `Args::size`.
pub trait Peer {
    const NAME: &str;
    const VERSION: &str;

    /// Brings the UI up to date with `scene`, and submits a frame without waiting for it.
    fn frame(&mut self, scene: &Scene, changes: &[Change]);
    /// Blocks until the device has finished everything submitted.
    fn wait(&mut self);
    /// The whole target as tightly packed RGBA8.
    fn pixels(&mut self) -> Vec<u8>;
    fn adapter(&self) -> String;
}

#[derive(Serialize)]
pub struct Report {
    peer: &'static str,
    version: &'static str,
    scene: String,
    workload: Workload,
    elements: usize,
    pub frames: usize,
    pub cpu_ms: Percentiles,
    frame_ms: Percentiles,
    first_frame_ms: f64,
    peak_rss_mb: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub empty_cpu_ms: Option<Percentiles>,
    wait_cpu_ms: Percentiles,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw_calls: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uploaded_bytes: Option<u64>,
    variant: &'static str,
    adapter: String,
    load_average: f64,
}

impl Report {
    pub fn print(&self) {
        println!("{}", serde_json::to_string(self).unwrap());
    }
}

#[derive(Serialize)]
pub struct Percentiles {
    p50: f64,
    p99: f64,
}

impl Percentiles {
    /// Takes percentiles by nearest rank, so p99 is the maximum below 100 samples.
    fn of(mut samples: Vec<Duration>) -> Self {
        samples.sort();
        let at = |percent: usize| millis(samples[(samples.len() * percent).div_ceil(100) - 1]);
        Self { p50: at(50), p99: at(99) }
    }
}

/// Runs the workload. `start` is when `main` was entered.
pub fn measure<P: Peer>(start: Instant, args: &Args, scene: &mut Scene, peer: &mut P) -> Result<Report> {
    let first_frame = first_complete_frame(start, scene, peer)?;

    let mut changes = Vec::new();
    let mut f = 0;
    let mut run_frame = || {
        let (wall_start, cpu_start) = (Instant::now(), thread_cpu_time());
        args.workload.step(f, args.size, scene, &mut changes);
        peer.frame(scene, &changes);
        let cpu_submitted = thread_cpu_time();
        peer.wait();
        f += 1;
        [cpu_submitted - cpu_start, wall_start.elapsed(), thread_cpu_time() - cpu_submitted]
    };
    let mut run_frames = |at_least: usize, at_most: usize, cap: Duration| {
        let began = Instant::now();
        let mut samples = Vec::new();
        while samples.len() < at_most && (samples.len() < at_least || began.elapsed() < cap) {
            samples.push(run_frame());
        }
        samples
    };
    let samples = if args.workload == Workload::Resize {
        run_frames(0, MIN_WARM_UP_FRAMES, Duration::MAX);
        run_frames(0, args.frames.min(RESIZE_FRAMES), Duration::MAX)
    } else {
        run_frames(MIN_WARM_UP_FRAMES, WARM_UP_FRAMES, args.time_cap / 2);
        run_frames(MIN_FRAMES, args.frames, args.time_cap)
    };

    let [cpu_ms, frame_ms, wait_cpu_ms] =
        [0, 1, 2].map(|clock| Percentiles::of(samples.iter().map(|sample| sample[clock]).collect()));
    let report = Report {
        peer: P::NAME,
        version: P::VERSION,
        scene: args.scene.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        workload: args.workload,
        elements: args.workload.flow_size().unwrap_or(scene.elements()),
        frames: samples.len(),
        cpu_ms,
        frame_ms,
        first_frame_ms: millis(first_frame),
        peak_rss_mb: peak_rss_mb(),
        empty_cpu_ms: None,
        wait_cpu_ms,
        draw_calls: None,
        uploaded_bytes: None,
        variant: args.variant,
        adapter: peer.adapter(),
        load_average: load_average(),
    };
    if let Some(path) = &args.png {
        write_png(path, args.size, &peer.pixels())?;
    }
    Ok(report)
}

/// Draws the unchanged scene until three frames in a row give the same non-blank picture, and
/// returns when the first of them finished, less the time spent here on reading pictures back.
fn first_complete_frame(start: Instant, scene: &Scene, peer: &mut impl Peer) -> Result<Duration> {
    let mut checking = Duration::ZERO;
    let mut seen = Vec::new();
    for _ in 0..100 {
        peer.frame(scene, &[]);
        peer.wait();
        let finished = start.elapsed();
        seen.push((finished - checking, fingerprint(&peer.pixels(), scene)));
        checking += start.elapsed() - finished;
        if let [.., (time, Some(a)), (_, Some(b)), (_, Some(c))] = seen[..]
            && a == b
            && b == c
        {
            return Ok(time);
        }
    }
    Err("no steady picture after 100 frames".into())
}

/// A hash of the picture, or `None` if it was not even cleared, or has no UI where it should.
fn fingerprint(rgba: &[u8], scene: &Scene) -> Option<u64> {
    let cleared = rgba[3] != 0;
    let has_ui = rgba[4..] != rgba[..rgba.len() - 4];
    (cleared && (has_ui || scene.cards.is_empty())).then(|| {
        let mut hasher = DefaultHasher::new();
        rgba.hash(&mut hasher);
        hasher.finish()
    })
}

fn write_png(path: &Path, [width, height]: [u32; 2], rgba: &[u8]) -> Result<()> {
    let mut encoder = png::Encoder::new(BufWriter::new(std::fs::File::create(path)?), width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(rgba)?;
    Ok(writer.finish()?)
}

fn millis(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// The CPU time that the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is a valid timespec to write to.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) };
    assert_eq!(status, 0, "no thread CPU clock");
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

fn peak_rss_mb() -> f64 {
    // SAFETY: rusage is plain integers, so zeroes are valid, and it is ours to write to.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    let units_per_mb = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
    (usage.ru_maxrss as f64 / units_per_mb).round()
}

fn load_average() -> f64 {
    let mut last_minute = 0.0;
    // SAFETY: there is room for the one value asked for.
    unsafe { libc::getloadavg(&mut last_minute, 1) };
    (last_minute * 100.0).round() / 100.0
}
