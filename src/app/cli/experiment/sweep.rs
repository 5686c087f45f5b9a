//! A flag with several values: `10,20,40`, or `0.1..0.4:0.05` for a range and its step.

use anyhow::{Result, bail};

use crate::render::table;
use crate::util::quote;

const MAX_VALUES: usize = 200;

pub(super) struct Sweep {
    pub flag: &'static str,
    pub values: Vec<String>,
}

impl Sweep {
    /// Finds the flag that has several values, if there is one. Two such flags are an error.
    pub fn among(flags: [(&'static str, Option<&str>); 3]) -> Result<Option<Self>> {
        let mut sweep: Option<Self> = None;
        for (flag, text) in flags {
            let Some(text) = text.filter(|text| text.contains(',') || text.contains("..")) else {
                continue;
            };
            if let Some(other) = &sweep {
                bail!(
                    "sweep one thing at a time, not both --{} and --{flag}",
                    other.flag
                );
            }
            let values: Option<Vec<_>> = text
                .split(',')
                .filter(|part| !part.trim().is_empty())
                .map(expand)
                .collect();
            let Some(values) = values
                .map(|values| values.concat())
                .filter(|all| (1..=MAX_VALUES).contains(&all.len()))
            else {
                bail!(
                    "--{flag} {}: write up to {MAX_VALUES} values, as 10,20,40 or FIRST..LAST:STEP",
                    quote(text)
                );
            };
            sweep = Some(Self { flag, values });
        }
        Ok(sweep)
    }
}

/// Lists the values of a range, or returns a single value as it is. A range with no step is divided
/// into four equal steps.
fn expand(part: &str) -> Option<Vec<String>> {
    let Some((first, rest)) = part.split_once("..") else {
        return Some(vec![part.trim().to_owned()]);
    };
    let number = |text: &str| text.trim().parse::<f64>().ok();
    let (last, step) = rest
        .split_once(':')
        .map_or((rest, None), |(last, step)| (last, Some(step)));
    let first = number(first)?;
    let last = number(last)?;
    let step = step.map_or(Some((last - first) / 4.0), number)?;
    let steps = Some((last - first) / step + 1e-9)
        .filter(|steps| (0.0..MAX_VALUES as f64).contains(steps))?;
    Some(
        (0..=steps as u32)
            .map(|index| table::rounded(first + f64::from(index) * step, 9))
            .collect(),
    )
}
