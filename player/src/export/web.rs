//! A static folder that runs the runtime in a canvas, and a server to try it with.

use std::io::Write;
use std::path::{Path, PathBuf};

use hudlight_runtime::{ICON_FILE, PACK_FILE};
use tiny_http::{Header, Response};

use super::{App, NOTICES, Output, fill, runtime, tool};
use crate::Error;
use crate::cli::{ExportOptions, Target};

const TARGET: &str = "wasm32-unknown-unknown";
const SCRIPTS: [(&str, &str); 5] = [
    ("input.js", include_str!("../../templates/web/input.js")),
    ("main.js", include_str!("../../templates/web/main.js")),
    ("page.js", include_str!("../../templates/web/page.js")),
    ("speaker.js", include_str!("../../templates/web/speaker.js")),
    ("text-box.js", include_str!("../../templates/web/text-box.js")),
];

pub fn export(app: &App, options: &ExportOptions, output: &Output) -> Result<String, Error> {
    let module = match &options.runtime {
        Some(module) => runtime::checked_program(module, "the web")?,
        None => build(app, options)?,
    };
    let (bindings, wasm) = bind(&module, options.debug).map_err(|cause| Error::file(&module, cause))?;
    let bytes = (wasm.len() + app.pack.len()).to_string();
    let page = include_str!("../../templates/web/index.html.in");
    output.write("index.html", fill(page, &[("name", &escape_markup(&app.name)), ("bytes", &bytes)]))?;
    std::fs::write(output.file("runtime.wasm")?, wasm)?;
    std::fs::write(output.file("runtime.js")?, bindings)?;
    for (name, script) in SCRIPTS {
        output.write(name, script)?;
    }
    output.write(PACK_FILE, &app.pack)?;
    output.write(ICON_FILE, app.icon.png(256)?)?;
    output.write(NOTICES, super::notices())?;
    Ok(if options.serve.is_some() { "" } else { "Put it on any web host, or add --serve to try it." }.into())
}

fn build(app: &App, options: &ExportOptions) -> Result<PathBuf, Error> {
    let features = super::features::needed_by(&app.pack)?;
    let features = Vec::from_iter(features).join(",");
    let arguments = ["--bin", runtime::NAME, "--no-default-features", "--features", &features];
    let (mut command, built) = runtime::cargo(options, Some(TARGET), &arguments)?;
    // A desktop's stack, for a deep scene under a deep script. wasm-bindgen needs the sections that stripping symbols would take.
    command.args(["-Clink-arg=-zstack-size=8388608", "-Cstrip=debuginfo"]);
    eprintln!("Building the runtime. The first time, this takes some minutes.");
    tool::run_aloud(&mut command).map_err(|error| {
        Error::Export(format!(
            "{error}The build needs Rust, `rustup target add {TARGET}`, and LLVM's clang and llvm-ar, which Apple's cannot \
             stand in for. Or give a runtime that is already built with --runtime"
        ))
    })?;
    Ok(built.join(format!("{}.wasm", runtime::NAME)))
}

/// Runs wasm-bindgen, and returns the JavaScript and the module that it makes.
fn bind(module: &Path, keeps_names: bool) -> Result<(String, Vec<u8>), String> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("runtime").typescript(false);
    bindgen.remove_name_section(!keeps_names).remove_producers_section(true);
    let mut bound = bindgen.web(true).and_then(|it| it.generate_output()).map_err(|error| format!("{error:#}"))?;
    if !bound.js().contains("export class") {
        return Err("it is not a runtime that Cargo has built from a call of `hudlight_runtime::main`".into());
    }
    Ok((bound.js().into(), bound.wasm_mut().emit_wasm()))
}

/// Hides each character that could mean something from HTML.
fn escape_markup(text: &str) -> String {
    let escape = |it: char| if "<>&\"'".contains(it) { format!("&#{};", u32::from(it)) } else { it.into() };
    text.chars().map(escape).collect()
}

/// Serves an export's own files, and nothing else that is in its folder.
pub struct Server(tiny_http::Server);

impl Server {
    /// Takes the address that `--serve` gave, if it gave one.
    pub fn bind(options: &ExportOptions) -> Result<Option<Self>, Error> {
        let Some(address) = options.serve else { return Ok(None) };
        if options.target != Target::Web {
            return Err(Error::Export("--serve is for `export web`".into()));
        }
        let server = tiny_http::Server::http(address).map_err(|cause| {
            Error::Export(format!("{address} cannot be served on: {cause}. Give another with --serve="))
        })?;
        Ok(Some(Self(server)))
    }

    /// Runs until the process is interrupted.
    pub fn serve(self, folder: &Path) {
        let address = self.0.server_addr();
        let place = match address.clone().to_ip().filter(|address| address.ip().is_unspecified()) {
            Some(address) => {
                format!("http://localhost:{}/, and to the network at this computer's address", address.port())
            }
            None => format!("http://{address}/"),
        };
        _ = writeln!(std::io::stdout(), "Serving on {place}\nPress Ctrl+C to stop.");
        for request in self.0.incoming_requests() {
            let path = request.url().split('?').next().unwrap_or_default().trim_start_matches('/');
            let name = if path.is_empty() { "index.html" } else { path };
            let found = content_type(name).zip(Some(folder.join(name)));
            // A slow phone must not hold up the others. If it has gone, there is nobody to tell.
            std::thread::spawn(move || {
                let file = found.and_then(|(kind, path)| {
                    Some(
                        Response::from_file(std::fs::File::open(path).ok()?)
                            .with_header(Header::from_bytes("Content-Type", kind).ok()?),
                    )
                });
                _ = match file {
                    Some(file) => request.respond(file),
                    None => request.respond(Response::empty(404)),
                };
            });
        }
    }
}

/// `None` for a name that is not one of an export's.
fn content_type(name: &str) -> Option<&'static str> {
    Some(match name {
        "index.html" => "text/html; charset=utf-8",
        "runtime.wasm" => "application/wasm",
        PACK_FILE => "application/zip",
        ICON_FILE => "image/png",
        NOTICES => "text/plain; charset=utf-8",
        _ if name == "runtime.js" || SCRIPTS.iter().any(|(script, _)| *script == name) => "text/javascript",
        _ => return None,
    })
}
