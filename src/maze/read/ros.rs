//! A robot's map as ROS saves it: a YAML file that names a picture. The rules are those of
//! `map_io.cpp` in Nav2's map server.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser};

use super::picture::{self, Decoded, Pixel, luma};
use super::{Fetch, unsupported};
use crate::maze::{Draft, Resolution, Tile};
use crate::util::{InputError, named_enum, quote};

const KEYS: &str = "a ROS map gives image, resolution, occupied_thresh and free_thresh";
/// The grey that the map saver gives to unknown space, in trinary mode.
const UNKNOWN_GREY: u8 = 205;

named_enum! {
    enum Mode as "mode" {
        Trinary = "trinary",
        Scale = "scale",
        Raw = "raw",
    }
}

struct Rules {
    mode: Mode,
    negate: bool,
    occupied_thresh: f64,
    free_thresh: f64,
}

impl Rules {
    /// Occupied space is a black stone, and unknown space a white one.
    fn tile(&self, pixel: Pixel) -> Tile {
        match self.percent_occupied(pixel) {
            Some(..100) => Tile::OPEN,
            Some(_) => Tile::BLACK,
            None => Tile::WHITE,
        }
    }

    /// The cell of ROS's occupancy grid, from 0 to 100; `None` for unknown space.
    fn percent_occupied(&self, pixel: Pixel) -> Option<u8> {
        let grey = luma(pixel.rgb);
        let occupancy = f64::from(if self.negate { grey } else { 255 - grey }) / 255.0;
        match self.mode {
            Mode::Raw => (grey <= 100).then_some(grey),
            _ if pixel.opacity < Pixel::OPAQUE => None,
            _ if occupancy <= self.free_thresh => Some(0),
            _ if occupancy >= self.occupied_thresh => Some(100),
            Mode::Trinary => None,
            Mode::Scale => {
                let range = self.occupied_thresh - self.free_thresh;
                Some((100.0 * (occupancy - self.free_thresh) / range).round() as u8)
            }
        }
    }

    /// Whether the pixel was probably saved as unknown space, but is read as free. The map saver
    /// long wrote a `free_thresh` of 0.25, which has that effect, and so has `mode: scale`.
    fn frees_unknown_space(&self, pixel: Pixel) -> bool {
        pixel.rgb == [UNKNOWN_GREY; 3] && self.tile(pixel) == Tile::OPEN
    }
}

pub(super) fn is_map(source: &str) -> bool {
    let has_key = |key: &str| {
        let mut names = source
            .lines()
            .take(100)
            .filter_map(|line| line.split_once(':'));
        names.any(|(name, _)| name.trim_matches([' ', '{', '"', '\'']) == key)
    };
    has_key("image")
        && ["resolution", "origin", "free_thresh"]
            .into_iter()
            .any(has_key)
}

pub(super) fn read(source: &str, fetch: Fetch) -> Result<Draft, InputError> {
    let yaml = Yaml::parse(source)?;
    let share = |text: &str| {
        text.parse()
            .ok()
            .filter(|share| (0.0..=1.0).contains(share))
    };
    let flag = |text: &str| match text.to_lowercase().as_str() {
        "0" | "false" => Some(false),
        "1" | "true" => Some(true),
        _ => None,
    };
    let mode = yaml.optional("mode", "trinary, scale or raw", |text| text.parse().ok())?;
    let rules = Rules {
        mode: mode.unwrap_or(Mode::Trinary),
        negate: yaml.optional("negate", "0 or 1", flag)?.unwrap_or(false),
        occupied_thresh: yaml.required("occupied_thresh", "a number from 0 to 1", share)?,
        free_thresh: yaml.required("free_thresh", "a number from 0 to 1", share)?,
    };
    let resolution = yaml.required("resolution", "the metres to a pixel, above 0", |text| {
        Resolution::new(text.parse().ok()?)
    })?;

    let origin = yaml.optional("origin", "[x, y, yaw], in metres and radians", |text| {
        let numbers = text.split(", ").map(|number| number.parse().ok());
        resolution.with_origin(&numbers.collect::<Option<Vec<f64>>>()?)
    });
    // Points in pixels need no origin, so a faulty one only earns a warning.
    let resolution = origin.clone().ok().flatten().unwrap_or(resolution);

    let image = yaml.required("image", "a file's name", |text| Some(text.to_owned()))?;
    let in_image = |error: InputError| {
        let cause = format!("{}: {}", quote(&image), error.cause);
        InputError { cause, ..error }.at(source, yaml.span("image"))
    };
    let bytes = fetch(&image).map_err(in_image)?;
    if !picture::is_picture(&bytes) {
        unsupported::check(&bytes).map_err(in_image)?;
        return Err(in_image(InputError::new("this is not a picture")));
    }
    let has_free_grey = Cell::new(false);
    let tile = |pixel| {
        has_free_grey.set(has_free_grey.get() || rules.frees_unknown_space(pixel));
        rules.tile(pixel)
    };
    let tiles = Decoded::from_bytes(&bytes).map_err(in_image)?.map(tile);
    let mut draft = Draft::new(tiles, |_, error| {
        error.remedy_with_options("give {start x,y} and {goal x,y}, in pixels from the top left, or in metres as 1.5m,-2m")
    });
    draft.warnings.extend(origin.err());
    let mut read_as = format!("a ROS map at {resolution} m a pixel");
    if has_free_grey.get() {
        let (key, value, remedy) = match rules.mode {
            Mode::Scale => (
                "mode",
                rules.mode.to_string(),
                "mode: trinary and free_thresh: 0.196",
            ),
            _ => (
                "free_thresh",
                rules.free_thresh.to_string(),
                "free_thresh: 0.196",
            ),
        };
        let cause = format!(
            "{key} {value} makes grey {UNKNOWN_GREY} free, but that is the usual grey of unknown space"
        );
        let warning = InputError::new(cause).at(source, yaml.span(key));
        let remedy = format!("to keep paths out of it, write {remedy}");
        draft.warnings.push(warning.remedy(remedy));
    } else {
        read_as += ", with unknown space as wall";
    }
    Ok(Draft {
        diagonal: true,
        resolution: Some(resolution),
        read_as: vec![read_as],
        ..draft
    })
}

/// The scalars at the top of a YAML document, by key. A list of scalars is joined by commas.
struct Yaml<'a> {
    source: &'a str,
    values: HashMap<String, (String, Range<Marker>)>,
}

impl<'a> Yaml<'a> {
    /// Reads the parser's events one by one. No YAML alias is expanded, so a small file cannot use
    /// much memory.
    fn parse(source: &'a str) -> Result<Self, InputError> {
        let mut yaml = Self {
            source,
            values: HashMap::new(),
        };
        let mut depth = 0;
        let mut key = None;
        for event in Parser::new_from_str(source) {
            let (event, span) = event.map_err(|error| {
                let at = yaml.offset(*error.marker());
                InputError::new(error.info())
                    .at(source, at..at + 1)
                    .remedy("mend the YAML")
            })?;
            match event {
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => {
                    depth -= 1;
                    key = None;
                }
                Event::Scalar(text, ..) if depth == 1 => match key.take() {
                    None => key = Some(text.into_owned()),
                    Some(key) => {
                        yaml.values
                            .insert(key, (text.into_owned(), span.start..span.end));
                    }
                },
                Event::Scalar(text, ..) if depth == 2 && key.is_some() => {
                    let entry = yaml.values.entry(key.clone().unwrap_or_default());
                    entry
                        .and_modify(|(list, place)| {
                            *list += &format!(", {text}");
                            place.end = span.end;
                        })
                        .or_insert_with(|| (text.into_owned(), span.start..span.end));
                }
                Event::DocumentEnd => break,
                _ => key = None,
            }
        }
        Ok(yaml)
    }

    /// A marker counts characters, not bytes.
    fn offset(&self, marker: Marker) -> usize {
        self.source
            .char_indices()
            .nth(marker.index())
            .map_or(self.source.len(), |(at, _)| at)
    }

    fn span(&self, key: &str) -> Range<usize> {
        self.values
            .get(key)
            .map_or(0..0, |(_, at)| self.offset(at.start)..self.offset(at.end))
    }

    fn optional<T>(
        &self,
        key: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, InputError> {
        let Some((text, _)) = self.values.get(key) else {
            return Ok(None);
        };
        parse(text).map(Some).ok_or_else(|| {
            InputError::new(format!("`{key}` cannot be {}", quote(text)))
                .at(self.source, self.span(key))
                .remedy(format!("write {wanted}"))
        })
    }

    fn required<T>(
        &self,
        key: &str,
        wanted: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, InputError> {
        self.optional(key, wanted, parse)?
            .ok_or_else(|| InputError::new(format!("the map has no `{key}`")).remedy(KEYS))
    }
}
