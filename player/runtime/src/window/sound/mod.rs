//! Plays the UI's sounds. A thread of its own opens the device and reads the files' headers, so that no frame waits for either.

#[cfg_attr(target_os = "linux", path = "pulse.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod output;

use std::io::Cursor;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use hudlight_engine::{Bytes, Sound};
use output::Output;
use rodio::{Decoder, Source};

/// Any more at once would be noise, and would each cost time to decode.
const MAX_VOICES: usize = 32;
/// An open device keeps the system awake, so it is closed when nothing has played for this long.
const IDLE: Duration = Duration::from_secs(60);
/// How long to go without a device before looking for one again.
const RETRY: Duration = Duration::from_secs(5);

/// The system's default output, if it has one. Dropping it stops all that is playing.
pub struct Speaker(Sender<Sound>);

impl Speaker {
    pub fn open() -> Self {
        let (sender, sounds) = channel();
        std::thread::spawn(move || play_all(&sounds));
        Self(sender)
    }

    pub fn play(&self, sound: Sound) {
        // The thread ends only when this does.
        _ = self.0.send(sound);
    }
}

/// A sound's file, for as long as it is playing.
struct Voice {
    file: Arc<Bytes>,
    _count: Arc<()>,
}

impl AsRef<[u8]> for Voice {
    fn as_ref(&self) -> &[u8] {
        &self.file
    }
}

fn play_all(sounds: &Receiver<Sound>) {
    let (mut output, mut opened, voices) = (Output::open(), Instant::now(), Arc::new(()));
    loop {
        let sound = match sounds.recv_timeout(IDLE) {
            Ok(sound) => sound,
            Err(RecvTimeoutError::Timeout) => {
                output.take_if(|_| Arc::strong_count(&voices) == 1);
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        output.take_if(|output| output.is_lost());
        if output.is_none() && opened.elapsed() > RETRY {
            (output, opened) = (Output::open(), Instant::now());
        }
        if let (Some(output), Some(file), ..=MAX_VOICES) = (&output, sound.file, Arc::strong_count(&voices)) {
            match Decoder::new(Cursor::new(Voice { file, _count: Arc::clone(&voices) })) {
                Ok(samples) => output.mixer().add(samples.amplify(sound.volume)),
                Err(cause) => {
                    crate::console::write(
                        log::Level::Warn,
                        format!("the sound {:?} cannot be played: {cause}", sound.id),
                    );
                }
            }
        }
    }
}
