//! Output on Linux, over PulseAudio's socket, which PipeWire serves too. cpal would need ALSA's headers to build.

use std::num::NonZero;
use std::sync::Arc;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{ChannelMap, PlaybackStreamParams, SampleFormat, SampleSpec};
use pulseaudio::{AsPlaybackSource, Client, PlaybackStream};
use rodio::mixer::Mixer;

const CHANNELS: u8 = 2;
const SAMPLE_RATE: u32 = 48_000;
/// The server's own choice is two seconds.
const LATENCY_IN_MILLISECONDS: u32 = 40;

pub struct Output {
    mixer: Mixer,
    /// The client's thread holds another, and drops it when the server goes.
    connection: Arc<()>,
    _stream: PlaybackStream,
}

impl Output {
    /// `None` if there is no sound server.
    pub fn open() -> Option<Self> {
        let (mixer, mut samples) = rodio::mixer::mixer(NonZero::new(CHANNELS.into())?, NonZero::new(SAMPLE_RATE)?);
        let connection = Arc::new(());
        let held = Arc::clone(&connection);
        let fill = move |buffer: &mut [u8]| {
            let _held = &held;
            for bytes in buffer.as_chunks_mut().0 {
                *bytes = samples.next().unwrap_or(0.0).clamp(-1.0, 1.0).to_le_bytes();
            }
            buffer.len()
        };
        let frames = SAMPLE_RATE * LATENCY_IN_MILLISECONDS / 1000;
        let target_length = frames * u32::from(CHANNELS) * size_of::<f32>() as u32;
        let params = PlaybackStreamParams {
            sample_spec: SampleSpec { format: SampleFormat::Float32Le, channels: CHANNELS, sample_rate: SAMPLE_RATE },
            channel_map: ChannelMap::stereo(),
            buffer_attr: BufferAttr { target_length, ..BufferAttr::default() },
            flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
            ..PlaybackStreamParams::default()
        };
        let program = std::env::current_exe().ok()?;
        let client = Client::from_env(std::ffi::CString::new(program.file_name()?.as_encoded_bytes()).ok()?).ok()?;
        let stream = pollster::block_on(client.create_playback_stream(params, fill.as_playback_source())).ok()?;
        Some(Self { mixer, connection, _stream: stream })
    }

    pub fn mixer(&self) -> &Mixer {
        &self.mixer
    }

    pub fn is_lost(&self) -> bool {
        Arc::strong_count(&self.connection) == 1
    }
}
