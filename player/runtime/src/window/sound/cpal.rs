//! Output on Windows, macOS, iOS and Android.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::mixer::Mixer;
use rodio::{DeviceSinkBuilder, MixerDeviceSink};

pub struct Output {
    sink: MixerDeviceSink,
    has_failed: Arc<AtomicBool>,
}

impl Output {
    /// `None` if there is no device.
    pub fn open() -> Option<Self> {
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_failed);
        let builder = DeviceSinkBuilder::from_default_device().ok()?;
        let builder = builder.with_error_callback(move |_| flag.store(true, Ordering::Relaxed));
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        Some(Self { sink, has_failed })
    }

    pub fn mixer(&self) -> &Mixer {
        self.sink.mixer()
    }

    /// Whether the device has failed, as one does that is unplugged.
    pub fn is_lost(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}
