//! Data on its way to a page: JSON, with its long lists of numbers kept out of it as bytes.
//!
//! A payload is those bytes, then the JSON, then the JSON's length in four bytes. In the JSON a list
//! is `{"$array": [TYPE, OFFSET, LENGTH]}`. All is little-endian. `views/payload.js` opens it.

use serde_json::{Value, json};

pub(crate) struct Payload(pub Vec<u8>);

pub(crate) trait Number: Copy {
    const NAME: &'static str;

    fn add_to(self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Number for $type {
            const NAME: &'static str = stringify!($type);

            fn add_to(self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8, u32, f64);

/// Builds a [`Payload`].
#[derive(Default)]
pub(crate) struct PayloadBuilder(Vec<u8>);

impl PayloadBuilder {
    /// Stores a list as bytes, and returns the reference to put in the JSON in its place.
    pub fn pack<N: Number>(&mut self, numbers: impl IntoIterator<Item = N>) -> Value {
        // A typed array must begin at a multiple of its element's size.
        let offset = self.0.len().next_multiple_of(size_of::<N>());
        self.0.resize(offset, 0);
        numbers
            .into_iter()
            .for_each(|number| number.add_to(&mut self.0));
        json!({"$array": [N::NAME, offset, (self.0.len() - offset) / size_of::<N>()]})
    }

    /// Finishes the payload by adding its JSON.
    pub fn close(mut self, contents: &Value) -> Payload {
        let json = contents.to_string();
        self.0.extend_from_slice(json.as_bytes());
        (json.len() as u32).add_to(&mut self.0);
        Payload(self.0)
    }
}
