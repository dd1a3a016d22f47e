//! The flattened picture at the end of a Photoshop file, which is all that Unity takes from one.

use image::RgbaImage;

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self, bytes: usize) -> Option<usize> {
        Some(self.take(bytes)?.iter().fold(0, |number, byte| number << 8 | usize::from(*byte)))
    }
}

pub fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    const RGB: usize = 3;
    let mut file = Reader(bytes.strip_prefix(b"8BPS\0\x01\0\0\0\0\0\0")?);
    let [channels, height, width, depth, mode] = [2, 4, 4, 2, 2].map(|bytes| file.number(bytes).unwrap_or(0));
    let area = width
        .checked_mul(height)
        .filter(|area| (1..=1 << 27).contains(area) && (depth, mode) == (8, RGB) && channels >= 3)?;
    // Skips the palette, the resources and the layers.
    for _ in 0..3 {
        let length = file.number(4)?;
        file.take(length)?;
    }

    let (length, mut planes) = (area * channels.min(4), Vec::new());
    match file.number(2)? {
        0 => planes.extend(file.take(length)?),
        // PackBits, after each row's length.
        1 => {
            file.take(2 * height * channels)?;
            while planes.len() < length {
                match file.number(1)? {
                    128 => {}
                    count @ ..128 => planes.extend(file.take(count + 1)?),
                    count => planes.extend(std::iter::repeat_n(file.take(1)?[0], 257 - count)),
                }
            }
        }
        _ => return None,
    }
    Some(RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let channel = |plane: usize| {
            u32::from(planes[..length].get(plane * area + y as usize * width + x as usize).copied().unwrap_or(255))
        };
        // Photoshop has blended the colours with white, which this undoes.
        let unmatted = |plane| ((channel(plane) + channel(3)).saturating_sub(255) * 255 / channel(3).max(1)) as u8;
        [unmatted(0), unmatted(1), unmatted(2), channel(3) as u8].into()
    }))
}
