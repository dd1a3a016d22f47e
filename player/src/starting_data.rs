//! `--data`, `--theme` and `--locale`.

use std::path::Path;

use hudlight_engine::Ui;
use serde_json::{Map, Value};

use crate::Error;
use crate::cli::DataOptions;
use crate::files::read_json;

impl DataOptions {
    /// Whether they put something in place of what a player would have stored.
    pub fn overrides_data(&self) -> bool {
        self.data.is_some() || self.theme.is_some()
    }

    pub fn apply(&self, ui: &mut Ui) -> Result<(), Error> {
        if let Some(locale) = &self.locale {
            ui.set_locale(locale);
        }
        if let Some(path) = &self.data {
            lay_file_over_data(path, ui)?;
        }
        self.theme.as_ref().map_or(Ok(()), |theme| ui.set_theme(theme).map_err(Error::Theme))
    }
}

fn lay_file_over_data(path: &Path, ui: &mut Ui) -> Result<(), Error> {
    let (given, mut data) = (read_json::<Map<String, Value>>(path)?, ui.data("").cloned().unwrap_or_default());
    lay_over(&mut data, given.into());
    ui.set_data("", &data).map_err(|cause| Error::file(path, cause))
}

/// Objects are merged, and all else is replaced.
fn lay_over(under: &mut Value, over: Value) {
    match (under, over) {
        (Value::Object(under), Value::Object(over)) => {
            for (key, value) in over {
                lay_over(under.entry(key).or_insert(Value::Null), value);
            }
        }
        (under, over) => *under = over,
    }
}
