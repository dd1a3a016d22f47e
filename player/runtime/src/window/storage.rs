//! The file that keeps a game's stored data. Each write replaces it whole, so a crash leaves the old contents or the new.

use std::io;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use etcetera::BaseStrategy;
use hudlight_engine::{Severity, Ui};

pub(crate) const FILE_NAME: &str = "storage.json";

/// Where the app with this id keeps its stored data: under `~/.local/share` on Linux, `%APPDATA%` on Windows, and
/// `Library/Application Support` on macOS and iOS.
pub fn storage_file(app_id: &str) -> Option<PathBuf> {
    let folder = app_id.trim_matches('.').replace(|it: char| !(it.is_alphanumeric() || ".-_".contains(it)), "_");
    let data = etcetera::base_strategy::choose_native_strategy().ok()?.data_dir();
    (!folder.is_empty()).then(|| data.join(folder).join(FILE_NAME))
}

pub(super) struct Storage {
    path: PathBuf,
    /// What the file holds, or if there is none, what stands for nothing stored.
    text: String,
    /// The last write. It is on a thread, since it waits for the disk.
    writing: Option<JoinHandle<()>>,
}

impl Storage {
    /// Gives `ui` what is in the file. One that cannot be read is set aside, and not written over.
    pub fn open(path: PathBuf, ui: &mut Ui) -> Self {
        let outcome = match std::fs::read_to_string(&path) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(()),
            Err(cause) => Err(format!("the stored data cannot be read: {cause}")),
            Ok(text) => ui.restore_data(&text).map_err(|fault| fault.to_string()),
        };
        if let Err(fault) = outcome {
            let backup = path.with_extension("json.bak");
            let kept = std::fs::rename(&path, &backup).map(|()| format!(". It is kept as {}", backup.display()));
            let message = format!("{}: {fault}{}", path.display(), kept.unwrap_or_default());
            ui.report(ui.problem(Severity::Warning, None, message));
        }
        Self { path, text: ui.take_data_to_store(), writing: None }
    }

    pub fn write(&mut self, text: String) {
        if std::mem::replace(&mut self.text, text.clone()) == text {
            return;
        }
        let (path, earlier) = (self.path.clone(), self.writing.take());
        self.writing = Some(std::thread::spawn(move || {
            _ = earlier.map(JoinHandle::join);
            if let Err(cause) = replace(&path, &text) {
                crate::console::write(log::Level::Error, format!("{} cannot be written: {cause}", path.display()));
            }
        }));
    }

    /// Waits until all is on the disk.
    pub fn flush(&mut self) {
        _ = self.writing.take().map(JoinHandle::join);
    }
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    hudlight_engine::scene::replace_file(path, text.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_names_one_folder_whatever_it_holds() {
        let usual = storage_file("com.example.game").expect("there is a home folder");
        assert!(usual.ends_with("com.example.game/storage.json"));
        for id in ["../../etc", "/etc", "a\\b", "C:x"] {
            assert_eq!(storage_file(id).expect("it has a name").ancestors().nth(2), usual.ancestors().nth(2), "{id}");
        }
        assert_eq!(storage_file(".."), None);
    }
}
