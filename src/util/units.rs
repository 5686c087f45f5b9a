//! Times and sizes as people write them.

use std::time::Duration;

use super::quote;

/// Parses a time such as `500ms`, `2s` or a bare number of seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    const MAX_DURATION: Duration = Duration::from_secs(86_400);
    let bare = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    bare.or_else(|| humantime::parse_duration(text).ok())
        .filter(|time| !time.is_zero() && *time <= MAX_DURATION)
        .ok_or_else(|| {
            format!(
                "write a time such as 500ms or 2s, up to a day, not {}",
                quote(text)
            )
        })
}

/// Parses a size such as `500MB` or `1.5GiB`. A bare number is refused, because some people would
/// mean bytes and others megabytes.
pub(crate) fn bytes(text: &str) -> Result<usize, String> {
    let read = || {
        let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
        let unit = unit.to_lowercase();
        let (prefix, base) = match unit.strip_suffix("ib") {
            Some(prefix) => (prefix, 1024_f64),
            None => (unit.strip_suffix('b').unwrap_or(&unit), 1000.0),
        };
        let power = ["", "k", "m", "g", "t"]
            .iter()
            .position(|&known| known == prefix)?;
        let number: f64 = number.trim().parse().ok().filter(|&number| number >= 0.0)?;
        Some((number * base.powi(power as i32)) as usize)
    };
    read().ok_or_else(|| format!("write a size such as 200MB or 2GB, not {}", quote(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit() {
        assert_eq!(
            ["200MB", "1.5 kib", "2g", "7B"].map(bytes),
            [200_000_000, 1536, 2_000_000_000, 7].map(Ok)
        );
        assert!(
            ["200", "-1MB", "MB", "3 bits"]
                .map(bytes)
                .iter()
                .all(Result::is_err)
        );
    }
}
