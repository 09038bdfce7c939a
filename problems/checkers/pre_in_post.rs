//! Checks PreInPost: int[] findMissing(String[] s, int[] a1, int[] a2, String e1, String e2)

use judge::kit::*;

pub fn check(
    s: &[String],
    a1: &[i32],
    a2: &[i32],
    e1: &str,
    e2: &str,
    answer: &[i32],
    expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    if answer.is_empty() {
        return review.impossible(expected.map(<[_]>::is_empty));
    }
    rearranged(answer, a1)?;
    let mut orders = [answer; 3];
    (orders[mode(e1)], orders[mode(e2)]) = (a1, a2);
    fits(s, orders)
}

fn mode(name: &str) -> usize {
    match name {
        "pre" => 0,
        "in" => 1,
        _ => 2,
    }
}

/// The three traversals of one subtree leave no choice: "pre" gives its root, and "in" its sizes.
fn fits(s: &[String], [pre, inner, post]: [&[i32]; 3]) -> Result<(), String> {
    let Some(&root) = pre.first() else { return Ok(()) };
    let size = inner.iter().position(|&it| it == root).filter(|_| post.last() == Some(&root));
    let size = size.ok_or_else(|| {
        format!("no subtree is {pre:?} in pre, {inner:?} in in, and {post:?} in post")
    })?;
    let left = [&pre[1..=size], &inner[..size], &post[..size]];
    let right = [&pre[size + 1..], &inner[size + 1..], &post[size..post.len() - 1]];
    for (side, parts) in [left, right].into_iter().enumerate() {
        let mut orders = parts;
        (0..3).for_each(|own| orders[mode(&s[2 * own + side])] = parts[own]);
        fits(s, orders)?;
    }
    Ok(())
}
