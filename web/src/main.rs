//! Builds the playground into one file: `cargo run --manifest-path web/Cargo.toml [-- FILE]`.

// The reports are put together by the same code, from the same views.
#[path = "../../src/render/page/document.rs"]
mod document;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use document::Document;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";

fn main() -> Result<()> {
    let web = Path::new(env!("CARGO_MANIFEST_DIR"));
    let out = std::env::args_os()
        .nth(1)
        .map_or(web.join("gomaze.html"), PathBuf::from);
    let mut bound = Bindgen::new()
        .input_path(compile(web)?)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;

    let source = |name: &str| fs::read_to_string(web.join("page").join(name));
    let worker = [bound.js(), &source("worker.js")?].join("\n");
    let wasm = bound.wasm_mut().emit_wasm();
    let page = Document {
        title: "gomaze: mazes and Go, and the searches behind them",
        style: &source("playground.css")?,
        body: &source("body.html")?,
        data: &[("worker", worker.as_bytes()), ("wasm", &wasm)],
        modules: &modules(&web.join("page"))?,
        entry: "page/main.js",
    }
    .html();
    fs::write(&out, &page).with_context(|| format!("cannot write {}", out.display()))?;
    println!(
        "Wrote {} ({:.2} MB).",
        out.display(),
        page.len() as f64 / 1e6
    );
    Ok(())
}

/// Gives the path of the WebAssembly file.
fn compile(web: &Path) -> Result<PathBuf> {
    let target_dir = web.join("target");
    let status = Command::new(env!("CARGO"))
        .args([
            "build",
            "--locked",
            "--release",
            "--lib",
            "--target",
            TARGET,
            "--target-dir",
        ])
        .arg(&target_dir)
        .env("CARGO_ENCODED_RUSTFLAGS", flags(web))
        .current_dir(web)
        .status()?;
    ensure!(
        status.success(),
        "the library did not build; it needs `rustup target add {TARGET}`"
    );
    Ok(target_dir.join(TARGET).join("release/gomaze_web.wasm"))
}

/// Vector instructions, and no path of the builder's in a file that is to be handed out.
fn flags(web: &Path) -> String {
    let folders = std::env::home_dir()
        .into_iter()
        .chain(web.parent().map(Path::to_owned));
    let hidden = folders.map(|folder| format!("--remap-path-prefix={}=", folder.display()));
    hidden
        .chain(["-Ctarget-feature=+simd128".to_owned()])
        .collect::<Vec<_>>()
        .join("\x1f")
}

/// Each script that is a module, under the name by which others import it.
fn modules(folder: &Path) -> Result<Vec<(String, String)>> {
    let mut modules = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".js") && name != "worker.js" {
            modules.push((
                format!("page/{name}"),
                fs::read_to_string(folder.join(name))?,
            ));
        }
    }
    modules.sort();
    Ok(modules)
}
