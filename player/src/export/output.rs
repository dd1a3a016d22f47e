//! An export's folder, and the ledger by which a later export knows the files that it may replace.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::output::Staging;

/// Has a line for each file that exports have written: its name, a tab, and its CRC-32. Hudlight 0.1.0 wrote names only.
const LEDGER: &str = ".hudlight-export";

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// A file that people adjust, such as the notices or a project's settings.
    Editable,
    /// The program, the pack or an Android app.
    Built,
}

pub struct Output {
    staging: Staging,
    files: RefCell<BTreeMap<String, Kind>>,
    rewrite: RefCell<Option<(String, Rewrite)>>,
}

type Rewrite = Box<dyn FnOnce() -> Result<(), Error>>;

impl Output {
    pub fn begin(folder: &Path) -> Result<Self, Error> {
        Ok(Self { staging: Staging::new(folder)?, files: RefCell::default(), rewrite: RefCell::default() })
    }

    /// Where to build the export's file `name`.
    pub fn file(&self, name: &str) -> Result<PathBuf, Error> {
        self.files.borrow_mut().insert(name.into(), Kind::Built);
        self.staging.file(name)
    }

    /// Where to make a file that is not kept.
    pub fn scratch(&self, name: &str) -> Result<PathBuf, Error> {
        self.staging.scratch(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), Error> {
        let kind = if name.ends_with(hudlight_runtime::PACK_FILE) { Kind::Built } else { Kind::Editable };
        self.files.borrow_mut().insert(name.into(), kind);
        self.staging.write(name, contents.as_ref())
    }

    /// Has `rewrite` change the file `name` once all are in the folder, along with the edits that were kept there.
    pub fn rewrite_in_place(&self, name: &str, rewrite: impl FnOnce() -> Result<(), Error> + 'static) {
        self.rewrite.replace(Some((name.into(), Box::new(rewrite))));
    }

    /// Moves the files into the folder, unless one would replace an edit, another's file, or one of `inputs`.
    pub fn finish(self, inputs: &[PathBuf]) -> Result<(), Error> {
        let Self { staging, files, rewrite } = self;
        let files = files.into_inner();
        let old_ledger = match std::fs::read_to_string(staging.destination(LEDGER)) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => String::new(),
            read => read.map_err(|cause| Error::file(staging.destination(LEDGER), cause))?,
        };
        let mut ledger: BTreeMap<_, _> = old_ledger.lines().map(parse_line).collect();
        let modified = |name: &str| staging.destination(name).metadata().and_then(|it| it.modified()).ok();
        let (mut names, mut kept) = (Vec::new(), Vec::new());
        for (name, &kind) in &files {
            let contents = std::fs::read(staging.file(name)?)?;
            let checksum = crc32fast::hash(&contents);
            let recorded = ledger.insert(name, Some(checksum));
            let place = staging.destination(name);
            // With nothing new to say in a file, an export need not stop for an edit to it.
            if kind == Kind::Editable && recorded == Some(Some(checksum)) && place.is_file() {
                if std::fs::read(&place).is_ok_and(|old| old != contents) {
                    kept.push(place);
                }
                continue;
            }
            let is_own = |old: &[u8]| match recorded {
                Some(Some(checksum)) => crc32fast::hash(old) == checksum,
                // The ledger was written last. A date is weak evidence, so it counts only for what is not hand-made.
                Some(None) => kind == Kind::Built && modified(name) <= modified(LEDGER),
                None => false,
            };
            if staging.needs_writing(name, &contents, "export", inputs, is_own)? {
                names.push(name.as_str());
            }
        }

        staging.write(LEDGER, print(&ledger).as_bytes())?;
        names.push(LEDGER);
        let folder = staging.destination("");
        staging.commit(&names)?;
        if let Some((name, rewrite)) = rewrite.into_inner() {
            let outcome = rewrite();
            let mut ledger = ledger;
            ledger.insert(&name, Some(crc32fast::hash(&std::fs::read(folder.join(&name))?)));
            hudlight_engine::replace_file(&folder.join(LEDGER), print(&ledger).as_bytes())?;
            outcome?;
        }
        for file in kept {
            eprintln!("warning: {} has been edited, and was kept as it is", file.display());
        }
        Ok(())
    }
}

fn print(ledger: &BTreeMap<&str, Option<u32>>) -> String {
    ledger.iter().filter_map(|(name, checksum)| Some(format!("{name}\t{:08x}\n", (*checksum)?))).collect()
}

fn parse_line(line: &str) -> (&str, Option<u32>) {
    match line.split_once('\t') {
        Some((name, checksum)) => (name, u32::from_str_radix(checksum, 16).ok()),
        None => (line, None),
    }
}
