//! Reads an array that NumPy saved as `.npy`: walls as 0 and 1, or a cost for each point.

use npyz::{DType, Deserialize, NpyFile, Order, TypeChar};
use ordered_float::OrderedFloat;

use super::ReadOptions;
use super::text::plain_mark;
use crate::board::{Grid, Size};
use crate::maze::{Draft, Ground, MAX_COST, MAX_SIDE, Tile, is_cost};
use crate::util::{InputError, quote};

const MAGIC: &[u8] = b"\x93NUMPY";
/// The header of an array of numbers takes 128 bytes. This limit keeps the parser's work small.
const MAX_HEADER_BYTES: usize = 512;
const MAX_BRACKETS: usize = 4;
/// Sides with this many decimal digits in all can be multiplied in 64 bits.
const MAX_DIGITS: usize = 18;
const AS_FLOATS: &str =
    "save a two-dimensional array of numbers, as numpy.save(name, array.astype(float))";

/// What an array holds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Booleans,
    Integers,
    Singles,
    Doubles,
}

pub(super) fn is_npy(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Draft, InputError> {
    let (numbers, kind) = numbers(bytes)?;
    let walls = listed_numbers(&options.walls, kind)?;
    let floors = listed_numbers(&options.floors, kind)?;
    let is_binary = numbers
        .cells()
        .iter()
        .all(|number| [0.0, 1.0].contains(&number.0));
    // An array of ones is far more likely to be plain ground than solid wall.
    let is_mask = kind == Kind::Booleans || (is_binary && numbers.cells().contains(&0.0.into()));
    let are_costs = options.costs || (kind != Kind::Integers && !is_mask);
    let is_bits = is_mask && !are_costs && walls.is_empty() && !floors.contains(&1.0.into());
    let named = |marks: &[String]| marks.join(" ");
    // What the options leave unsaid is read as it is on a board in text.
    let (read_as, cost_of_the_rest): (_, fn(f64) -> f64) = match (&walls[..], &floors[..]) {
        _ if is_bits => ("1 as wall; 0 as floor".to_owned(), |bit| {
            if bit == 0.0 { 1.0 } else { f64::INFINITY }
        }),
        ([_, ..], []) if !are_costs => (
            format!(
                "{} as wall; the other numbers as floor",
                named(&options.walls)
            ),
            |_| 1.0,
        ),
        ([], [_, ..]) if !are_costs => (
            format!(
                "{} as floor; the other numbers as wall",
                named(&options.floors)
            ),
            |_| f64::INFINITY,
        ),
        _ => ("numbers as costs".to_owned(), |number| number),
    };
    let costs = numbers.map(|number| match number {
        _ if walls.contains(number) => f64::INFINITY.into(),
        _ if floors.contains(number) => 1.0.into(),
        _ => OrderedFloat(cost_of_the_rest(number.0)),
    });
    if let Some((point, number)) = costs
        .iter()
        .find(|(_, cost)| !is_cost(cost.0) && cost.0 != f64::INFINITY)
    {
        let number = format!("{:?}", number.0);
        let number = number.trim_end_matches(".0");
        let cause = format!(
            "row {}, column {} of the array holds {number}, and a cost is above 0 and at most {MAX_COST:e}",
            point.y, point.x
        );
        let remedy = format!(
            "keep {{costs}}, and say what it is with {{wall={number}}} or {{floor={number}}}"
        );
        return Err(
            InputError::new(cause).remedy_with_options(if options.costs {
                remedy
            } else {
                remedy.replacen("keep", "give", 1)
            }),
        );
    }
    let mut draft = Draft::new(Grid::filled(Size::square(0), Tile::OPEN), |end, error| {
        error.remedy_with_options(format!("give a point as {{{end}}}"))
    });
    draft.set_ground(Ground::of(costs));
    draft.is_bits = is_bits;
    draft.read_as.push(read_as);
    Ok(draft)
}

/// The marks of an option, as an array of this kind would hold them.
fn listed_numbers(marks: &[String], kind: Kind) -> Result<Vec<OrderedFloat<f64>>, InputError> {
    let number = |mark: &String| {
        let number: f64 =
            (mark.trim().parse().or_else(|_| plain_mark(mark).parse())).map_err(|_| {
                InputError::new(format!(
                    "an array holds only numbers, and {} is none",
                    quote(mark)
                ))
            })?;
        Ok(OrderedFloat(if kind == Kind::Singles {
            (number as f32).into()
        } else {
            number
        }))
    };
    marks.iter().map(number).collect()
}

fn numbers(bytes: &[u8]) -> Result<(Grid<OrderedFloat<f64>>, Kind), InputError> {
    let damaged = |why: std::io::Error| {
        InputError::new(format!("this NumPy file is damaged or cut short: {why}"))
            .remedy("save it again")
    };
    let not_numbers =
        || InputError::new("this array does not hold plain numbers").remedy(AS_FLOATS);
    if !has_plain_header(bytes) {
        return Err(
            InputError::new("this is not the header of a NumPy array of plain numbers")
                .remedy(AS_FLOATS),
        );
    }
    let file = NpyFile::new(bytes).map_err(damaged)?;
    let size = match *file.shape() {
        [height, width]
            if [height, width]
                .iter()
                .all(|side| (1..=MAX_SIDE.into()).contains(side)) =>
        {
            Size::new(width as u16, height as u16)
        }
        [height, width] => {
            let cause = format!(
                "the array has {height} rows and {width} columns, and a side runs from 1 to {MAX_SIDE}"
            );
            return Err(InputError::new(cause));
        }
        ref shape => {
            let cause = format!("the array has the shape {shape:?}, and a map has two dimensions");
            return Err(InputError::new(cause)
                .remedy("save one layer of it, or reshape it to rows and columns"));
        }
    };
    let order = file.order();
    let DType::Plain(kind) = file.dtype() else {
        return Err(not_numbers());
    };
    let values = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, 1) => converted(file, |value: bool| value.into()),
        (TypeChar::Int, 1) => converted(file, |value: i8| value.into()),
        (TypeChar::Int, 2) => converted(file, |value: i16| value.into()),
        (TypeChar::Int, 4) => converted(file, |value: i32| value.into()),
        (TypeChar::Int, 8) => converted(file, |value: i64| value as f64),
        (TypeChar::Uint, 1) => converted(file, |value: u8| value.into()),
        (TypeChar::Uint, 2) => converted(file, |value: u16| value.into()),
        (TypeChar::Uint, 4) => converted(file, |value: u32| value.into()),
        (TypeChar::Uint, 8) => converted(file, |value: u64| value as f64),
        (TypeChar::Float, 4) => converted(file, |value: f32| value.into()),
        (TypeChar::Float, 8) => converted(file, |value: f64| value),
        (TypeChar::Float, bytes) => {
            let cause = format!(
                "this array holds floats of {} bits, and gomaze reads 32 and 64",
                8 * bytes
            );
            return Err(InputError::new(cause).remedy(AS_FLOATS));
        }
        _ => return Err(not_numbers()),
    };
    let values = values.map_err(damaged)?;
    let kind = match (kind.type_char(), kind.size_field()) {
        (TypeChar::Bool, _) => Kind::Booleans,
        (TypeChar::Float, 4) => Kind::Singles,
        (TypeChar::Float, _) => Kind::Doubles,
        _ => Kind::Integers,
    };
    let numbers = match order {
        Order::C => Grid::from_cells(size, values).expect("the shape gives the count"),
        Order::Fortran => Grid::from_fn(size, |point| {
            values[usize::from(point.x) * usize::from(size.height) + usize::from(point.y)]
        }),
    };
    Ok((numbers, kind))
}

/// Whether the header is short and flat, with no huge number. `npyz` allocates whatever length it
/// claims, parses nested brackets by recursion, and multiplies the sides unchecked.
fn has_plain_header(bytes: &[u8]) -> bool {
    let (length, rest) = match bytes[MAGIC.len()..] {
        [1, _, a, b, ref rest @ ..] => (u32::from_le_bytes([a, b, 0, 0]), rest),
        [_, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return false,
    };
    let Some(header) = rest
        .get(..length as usize)
        .filter(|header| header.len() <= MAX_HEADER_BYTES)
    else {
        return false;
    };
    let count = |is_wanted: fn(&u8) -> bool| header.iter().filter(|byte| is_wanted(byte)).count();
    let has_hexadecimal = count(|byte| b"xX".contains(byte)) > 0;
    count(|byte| b"([{".contains(byte)) <= MAX_BRACKETS
        && count(|byte| byte.is_ascii_digit()) <= MAX_DIGITS
        && !has_hexadecimal
}

fn converted<T: Deserialize>(
    file: NpyFile<&[u8]>,
    convert: impl Fn(T) -> f64,
) -> std::io::Result<Vec<OrderedFloat<f64>>> {
    let values = file.data::<T>().map_err(std::io::Error::other)?;
    values.map(|value| Ok(convert(value?).into())).collect()
}
