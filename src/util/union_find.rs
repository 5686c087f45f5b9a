//! Union-find on a list in which each item holds the index of its parent. A root is its own parent.

/// Joins the sets of two items. The earlier root becomes the root of both, so a parent never comes
/// after its child.
pub(crate) fn union<T>(
    items: &mut [T],
    parent: impl Fn(&mut T) -> &mut u32,
    one: usize,
    other: usize,
) {
    let [one, other] = [one, other].map(|mut index| {
        loop {
            let above = *parent(&mut items[index]) as usize;
            if above == index {
                break index;
            }
            // Path halving keeps the chains of parents short.
            let grandparent = *parent(&mut items[above]);
            *parent(&mut items[index]) = grandparent;
            index = grandparent as usize;
        }
    });
    *parent(&mut items[one.max(other)]) = one.min(other) as u32;
}
