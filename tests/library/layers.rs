//! The rows of `docs/architecture.md`: no module imports from a row below its own.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

/// Each module's row, from the table in the manual, so that the two cannot drift apart.
fn rows(root: &Path) -> HashMap<String, u8> {
    let manual = fs::read_to_string(root.join("docs/architecture.md")).unwrap();
    let row = |line: &str| {
        let mut cells = line.split('|').skip(1).map(str::trim);
        let number = cells.next()?.parse().ok()?;
        let module = cells.next()?.strip_prefix('`')?.strip_suffix('`')?;
        Some((module.to_owned(), number))
    };
    manual.lines().filter_map(row).collect()
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| {
        if path.is_dir() {
            rust_files(&path)
        } else {
            vec![path]
        }
    });
    files
        .filter(|path| path.extension().is_some_and(|ending| ending == "rs"))
        .collect()
}

/// The top-level modules that some source names, other than in its comments.
fn imports(source: &str) -> Vec<&str> {
    let code = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let paths = code.flat_map(|line| line.split("crate::").skip(1));
    paths
        .map(|path| {
            path.split(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .unwrap()
        })
        .collect()
}

#[test]
fn no_module_imports_from_a_row_below_its_own() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let rows = rows(root);
    let mut faults = Vec::new();
    let folders = root
        .join("src")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for folder in folders.filter(|path| path.is_dir()) {
        let module = folder.file_name().unwrap().to_str().unwrap();
        let row = rows
            .get(module)
            .unwrap_or_else(|| panic!("the manual gives {module} no row"));
        for file in rust_files(&folder) {
            for import in imports(&fs::read_to_string(&file).unwrap()) {
                // A path such as `crate::{a, b}` names no one module, and so would hide an import.
                if rows.get(import).is_none_or(|other| other > row) {
                    faults.push(format!("{} imports crate::{import}", file.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn imports_are_found_in_code_but_not_in_comments() {
    let source =
        "use crate::app::cli;\n/// [`crate::render`]\nlet x = crate::util::f(crate::board::P);";
    assert_eq!(imports(source), ["app", "util", "board"]);
}
