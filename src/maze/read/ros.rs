//! A robot's map as ROS saves it: a YAML file that names a picture. The rules are `map_server`'s.

use std::collections::HashMap;
use std::ops::Range;

use saphyr_parser::{Event, Marker, Parser};

use super::pixels::Pixel;
use super::{Fetch, picture, unsupported};
use crate::maze::{Draft, Resolution, Tile};
use crate::util::{InputError, named_enum, quote};

const KEYS: &str = "a ROS map gives image, resolution, occupied_thresh and free_thresh";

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
    occupied_above: f64,
    free_below: f64,
}

impl Rules {
    /// Occupied space is a black stone, and unknown space a white one.
    fn tile(&self, Pixel { rgb, opacity }: Pixel) -> Tile {
        let averaged_in = opacity.filter(|_| self.mode == Mode::Trinary);
        let sum: f64 = rgb.into_iter().chain(averaged_in).map(f64::from).sum();
        let shade = sum / if averaged_in.is_some() { 4.0 } else { 3.0 };
        let occupancy = if self.negate { shade } else { 255.0 - shade } / 255.0;
        match self.mode {
            Mode::Raw if shade.round() < 100.0 => Tile::OPEN,
            Mode::Raw if shade.round() == 100.0 => Tile::BLACK,
            Mode::Raw => Tile::WHITE,
            Mode::Scale if opacity.is_some_and(|opacity| opacity < 255) => Tile::WHITE,
            _ if occupancy > self.occupied_above => Tile::BLACK,
            Mode::Trinary if occupancy >= self.free_below => Tile::WHITE,
            _ => Tile::OPEN,
        }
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
        occupied_above: yaml.required("occupied_thresh", "a number from 0 to 1", share)?,
        free_below: yaml.required("free_thresh", "a number from 0 to 1", share)?,
    };
    let resolution = yaml.required("resolution", "the metres to a pixel, above 0", |text| {
        Resolution::new(text.parse().ok()?)
    })?;

    let image = yaml.required("image", "a file's name", |text| Some(text.to_owned()))?;
    let in_image = |error: InputError| {
        let cause = format!("{}: {}", quote(&image), error.cause);
        InputError { cause, ..error }.at(source, yaml.span("image"))
    };
    let bytes = fetch(&image).map_err(in_image)?;
    if !picture::is_picture(&bytes) {
        unsupported::check(&bytes).map_err(in_image)?;
        return Err(in_image(InputError::new("this is neither PGM nor PNG")));
    }
    let tiles = picture::decode(&bytes, &|pixel| rules.tile(pixel)).map_err(in_image)?;
    let draft = Draft::new(tiles, |_, error| {
        error.remedy_with_options("give {start x,y} and {goal x,y}, in pixels from the top left")
    });
    let read_as = format!("a ROS map at {resolution} m a pixel, with unknown space as wall");
    Ok(Draft {
        diagonal: true,
        resolution: Some(resolution),
        read_as: vec![read_as],
        ..draft
    })
}

/// The scalars at the top of a YAML document, by key.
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
