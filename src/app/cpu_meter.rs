//! The processor time of another program, on systems that have Linux's `/proc`.

use std::fs;
use std::path::{Path, PathBuf};

/// `/proc` counts in hundredths of a second, whatever tick rate the kernel itself uses.
const TICKS_PER_SECOND: f64 = 100.0;

pub(super) struct CpuMeter {
    /// The `stat` file of each process, since a program may be a script that starts the real one.
    files: Vec<PathBuf>,
    ticks: u64,
}

/// Reads a `stat` file. Returns the process group, and the ticks that were used by the process and
/// by the children that it has waited for.
fn read(file: &Path) -> Option<(u32, u64)> {
    let text = fs::read_to_string(file).ok()?;
    // The program's name comes first, in brackets, and may contain spaces and brackets.
    let fields: Vec<&str> = text.rsplit_once(')')?.1.split_whitespace().collect();
    let ticks: Option<u64> = fields
        .get(11..15)?
        .iter()
        .map(|field| field.parse::<u64>().ok())
        .sum();
    Some((fields[2].parse().ok()?, ticks?))
}

impl CpuMeter {
    pub fn of_group(group: u32) -> Self {
        let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
        let files = entries.map(|entry| entry.path().join("stat"));
        Self {
            files: files
                .filter(|file| read(file).is_some_and(|stat| stat.0 == group))
                .collect(),
            ticks: 0,
        }
    }

    /// The processor seconds used since the previous call, or `None` if they cannot be read.
    pub fn lap(&mut self) -> Option<f64> {
        let now = self
            .files
            .iter()
            .filter_map(|file| Some(read(file)?.1))
            .reduce(|a, b| a + b)?;
        Some(now.saturating_sub(std::mem::replace(&mut self.ticks, now)) as f64 / TICKS_PER_SECOND)
    }
}
