//! PNG, JPEG, WebP and GIF, made upright, sRGB and premultiplied.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use hudlight_draw_list::{Format, Pixels};
use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::metadata::{LoopCount, Orientation};
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

use super::mipmap::Frames;
use super::residency::{Demand, MAX_SPARE_BYTES_EACH};
use crate::assets::Bytes;

const MAX_SIDE: u32 = 16_384;
/// The limit in bytes for all the frames of one image together.
const MAX_BYTES: u64 = 512 << 20;

pub(super) struct Decoded {
    pub frames: Frames,
    /// When each frame ends, from the start of the animation.
    pub ends: Vec<Duration>,
    /// How many times an animation runs, or `None` for ever.
    pub play_count: Option<u32>,
}

/// A bitmap image's file. Clones share its bytes.
#[derive(Clone)]
pub(super) struct File {
    bytes: Arc<Bytes>,
    format: ImageFormat,
    /// Decoders are reached only through this pointer, so a game that has only textures links none of them.
    decoder: Decoder,
}

impl File {
    /// `None` unless the bytes start as a bitmap's do.
    pub fn new(bytes: &Arc<Bytes>) -> Option<Self> {
        Some(Self {
            bytes: Arc::clone(bytes),
            format: image::guess_format(bytes).ok()?,
            decoder: |bytes, format, sink| decode_frames(bytes, format, sink).map_err(|error| error.to_string()),
        })
    }

    /// Returns how many times an animation runs, or `None` for ever.
    pub fn decode_frames(&self, sink: FrameSink) -> Result<Option<u32>, String> {
        (self.decoder)(&self.bytes, self.format, sink)
    }

    /// Keeps only the mip levels that `demand` calls for.
    pub fn decode(&self, demand: Demand) -> Result<Decoded, String> {
        let (mut frames, mut ends) = (Frames::default(), Vec::new());
        // Each frame is shrunk as it comes, so that a long animation is never in memory at its full size.
        let play_count = self.decode_frames(&mut |pixels, end| {
            frames.push(pixels);
            frames.shrink(demand.level(frames.size), MAX_SPARE_BYTES_EACH);
            frames.shrink(frames.finest_level(), 0);
            ends.push(end);
            ControlFlow::Continue(())
        })?;
        if let [still] = &frames.mipmaps[..] {
            // Makes every mip level here, off the frame's thread.
            still.within(UVec2::ONE);
        }
        Ok(Decoded { frames, ends, play_count })
    }
}

/// Takes each frame at its full size, and when it ends.
type FrameSink<'a> = &'a mut dyn FnMut(Pixels, Duration) -> ControlFlow<()>;
type Decoder = fn(&[u8], ImageFormat, FrameSink) -> Result<Option<u32>, String>;

fn decode_frames(bytes: &[u8], format: ImageFormat, sink: FrameSink) -> ImageResult<Option<u32>> {
    let reader = Cursor::new(bytes);
    match format {
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(reader)?;
            let corrections = Corrections::read(&mut decoder)?;
            // The file counts repeats, and one that has no count plays once. The decoder tells neither apart.
            let play_count = match decoder.loop_count() {
                LoopCount::Finite(repeats) => Some(repeats.get() + 1),
                LoopCount::Infinite => (!bytes.windows(11).any(|tag| tag == b"NETSCAPE2.0")).then_some(1),
            };
            animation(decoder, play_count, &corrections, sink)
        }
        #[cfg(feature = "more-formats")]
        ImageFormat::WebP => {
            let mut decoder = image::codecs::webp::WebPDecoder::new(reader)?;
            let corrections = Corrections::read(&mut decoder)?;
            let play_count = play_count(&decoder);
            if decoder.has_animation() {
                animation(decoder, play_count, &corrections, sink)
            } else {
                still(decoder, &corrections, sink)
            }
        }
        ImageFormat::Png => {
            let mut decoder = PngDecoder::new(reader)?;
            let mut corrections = Corrections::read(&mut decoder)?;
            corrections.profile = corrections.profile.or_else(|| png_gamma(bytes).map(with_gamma));
            if !decoder.is_apng()? {
                return still(decoder, &corrections, sink);
            }
            let decoder = decoder.apng()?;
            let play_count = play_count(&decoder);
            animation(decoder, play_count, &corrections, sink)
        }
        #[cfg(not(feature = "more-formats"))]
        ImageFormat::Jpeg | ImageFormat::WebP => Err(std::io::Error::other(crate::assets::NEEDS_MORE_FORMATS).into()),
        _ => {
            let mut decoder = ImageReader::with_format(reader, format).into_decoder()?;
            let corrections = Corrections::read(&mut decoder)?;
            still(decoder, &corrections, sink)
        }
    }
}

fn play_count<'a>(decoder: &impl AnimationDecoder<'a>) -> Option<u32> {
    match decoder.loop_count() {
        LoopCount::Finite(play_count) => Some(play_count.get()),
        LoopCount::Infinite => None,
    }
}

fn still(decoder: impl ImageDecoder, corrections: &Corrections, sink: FrameSink) -> ImageResult<Option<u32>> {
    _ = sink(corrections.apply(DynamicImage::from_decoder(decoder)?), Duration::ZERO);
    Ok(Some(1))
}

fn animation<'a>(
    decoder: impl AnimationDecoder<'a>,
    play_count: Option<u32>,
    corrections: &Corrections,
    sink: FrameSink,
) -> ImageResult<Option<u32>> {
    let (mut ends, mut total_bytes) = (Duration::ZERO, 0);
    for frame in decoder.into_frames() {
        let frame = frame?;
        // Browsers slow down frames that ask to be this quick, and files are made to suit them.
        let delay = Duration::from(frame.delay());
        ends += if delay <= Duration::from_millis(10) { Duration::from_millis(100) } else { delay };
        let pixels = corrections.apply(frame.into_buffer().into());
        total_bytes += pixels.data.len() as u64;
        if total_bytes > MAX_BYTES {
            return Err(too_large());
        }
        if sink(pixels, ends).is_break() {
            break;
        }
    }
    if ends.is_zero() {
        return Err(std::io::Error::other("it has no frames").into());
    }
    Ok(play_count)
}

fn too_large() -> ImageError {
    std::io::Error::other(format!("its pixels come to over {} MB, the most that an image may take", MAX_BYTES >> 20))
        .into()
}

/// What a file's metadata says to do to its pixels. Metadata that is damaged is ignored, as browsers do.
struct Corrections {
    orientation: Orientation,
    profile: Option<ColorProfile>,
}

impl Corrections {
    /// Reads the corrections that an image needs. It also refuses an image that is too large, before anything is
    /// allocated for it.
    fn read(decoder: &mut impl ImageDecoder) -> ImageResult<Self> {
        let (width, height) = decoder.dimensions();
        if width.min(height) == 0 || width.max(height) > MAX_SIDE {
            return Err(
                std::io::Error::other(format!("it is {width} × {height}, and a side must be 1 to {MAX_SIDE}")).into()
            );
        }
        if u64::from(width * height) * 4 > MAX_BYTES {
            return Err(too_large());
        }
        decoder.set_limits(Limits::default())?;
        let profile = decoder.icc_profile().ok().flatten().and_then(|icc| ColorProfile::new_from_slice(&icc).ok());
        // Some writers put JPEG's marker in front of a WebP's EXIF data.
        let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
        let orientation = Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif));
        Ok(Self { orientation: orientation.unwrap_or(Orientation::NoTransforms), profile })
    }

    fn apply(&self, mut image: DynamicImage) -> Pixels {
        image.apply_orientation(self.orientation);
        let size = [image.width(), image.height()];
        let converted = self.profile.as_ref().and_then(|profile| to_srgb(&image, profile));
        premultiplied(size, converted.unwrap_or_else(|| image.into_rgba8().into_raw()))
    }
}

/// The power that decodes a PNG, unless its `gAMA` chunk means sRGB. `image` does not pass the chunk on.
fn png_gamma(bytes: &[u8]) -> Option<f32> {
    let encoded_with = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().gamma()?.into_value();
    (encoded_with > 0.0 && (encoded_with * 2.2 - 1.0).abs() > 0.05).then(|| encoded_with.recip())
}

/// sRGB's primaries, with a plain power curve.
fn with_gamma(gamma: f32) -> ColorProfile {
    let (mut profile, curve) = (ColorProfile::new_srgb(), Some(moxcms::curve_from_gamma(gamma)));
    profile.red_trc = curve.clone();
    profile.green_trc = curve.clone();
    profile.blue_trc = curve;
    profile.cicp = None;
    profile
}

fn to_srgb(image: &DynamicImage, profile: &ColorProfile) -> Option<Vec<u8>> {
    let (layout, source) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, image.to_rgba8().into_raw()),
        DataColorSpace::Gray => (Layout::GrayAlpha, image.to_luma_alpha8().into_raw()),
        // The JPEG decoder has already turned CMYK into RGB.
        _ => return None,
    };
    let transform = profile
        .create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgba, TransformOptions::default())
        .ok()?;
    let mut converted = vec![0; source.len() / layout.channels() * 4];
    transform.transform(&source, &mut converted).ok()?;
    Some(converted)
}

/// Premultiplied pixels, from sRGB bytes with straight alpha.
pub(crate) fn premultiplied(size: [u32; 2], mut rgba: Vec<u8>) -> Pixels {
    for [r, g, b, a] in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|[.., a]| *a < 255) {
        for channel in [r, g, b] {
            *channel = ((u16::from(*channel) * u16::from(*a) + 127) / 255) as u8;
        }
    }
    Pixels { format: Format::Color, size, data: rgba }
}
