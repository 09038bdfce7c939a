//! Checks MaximumPenalty: int[] schedule(int[] L, int[] P)

use judge::kit::*;

pub fn check(
    l: &[i32],
    p: &[i32],
    answer: &[i32],
    _expected: Option<&[i32]>,
    review: &mut Review,
) -> Result<(), String> {
    let penalty = |job: usize, time: i32| {
        p[4 * job..][..4]
            .iter()
            .rev()
            .fold(0, |sum, &factor| sum * i64::from(time) + i64::from(factor))
    };
    let (mut time, mut worst) = (0, 0);
    for job in permutation(answer, l.len())? {
        time += l[job];
        worst = worst.max(penalty(job, time));
    }
    // Lawler's rule: the job that minds it least comes last.
    let (mut left, mut best) = (Vec::from_iter(0..l.len()), 0);
    while let Some(at) = (0..left.len()).min_by_key(|&at| penalty(left[at], time)) {
        best = best.max(penalty(left[at], time));
        time -= l[left.swap_remove(at)];
    }
    review.at_most("the largest penalty", worst, Some(best))
}
